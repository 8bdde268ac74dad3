package cdclab.engine.cdc;

import cdclab.engine.core.Effort;
import cdclab.engine.core.Sorting;
import cdclab.engine.core.Value;
import cdclab.engine.storage.row.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a run of changes to one key comes to. */
public final class NetChange {
    private final ChangeOperation operation;
    private final byte[] firstRow;
    private final byte[] lastRow;
    private final Value mask;

    private NetChange(ChangeOperation operation, byte[] firstRow, byte[] lastRow, Value mask) {
        this.operation = operation;
        this.firstRow = firstRow;
        this.lastRow = lastRow;
        this.mask = mask;
    }

    /** Folds change rows, given in the change table's order, into at most one change per key, in key order. */
    public static List<NetChange> fold(ChangeTable table, List<byte[]> changeRows) {
        KeyOrder byKey = new KeyOrder(table.keyFields().stream()
                .map(field -> new KeyOrder.Part(field, false))
                .toList());
        List<byte[]> rows = new ArrayList<>(changeRows);
        // The sort is stable, so each key's rows stay in the order in which they happened.
        Sorting.sort(rows, byKey);
        List<NetChange> changes = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= rows.size(); next++) {
            Effort.spendOnRound(next);
            if (next == rows.size() || byKey.compare(rows.get(first), rows.get(next)) != 0) {
                foldKey(table, rows.subList(first, next)).ifPresent(changes::add);
                first = next;
            }
        }
        return changes;
    }

    /** A delete, an insert or an after image. Values are never compared, so A to B and back to A is still an update. */
    public ChangeOperation operation() {
        return operation;
    }

    /** The key's earliest change row: unless the net change is an insert, how the row stood before. */
    public byte[] firstRow() {
        return firstRow;
    }

    /** The key's latest change row, which gives the LSN and the values. */
    public byte[] lastRow() {
        return lastRow;
    }

    /** For an update, every column that any of the changes touched; otherwise NULL. */
    public Value mask() {
        return mask;
    }

    private static Optional<NetChange> foldKey(ChangeTable table, List<byte[]> rows) {
        byte[] first = rows.get(0);
        byte[] last = rows.get(rows.size() - 1);
        // An update of the key in place leaves its before image under the old key, and its after image under the new.
        ChangeOperation opening = table.operationOf(first);
        ChangeOperation closing = table.operationOf(last);
        boolean isNew = opening == ChangeOperation.INSERT || opening == ChangeOperation.AFTER_UPDATE;
        boolean isGone = closing == ChangeOperation.DELETE || closing == ChangeOperation.BEFORE_UPDATE;
        if (isNew || isGone) {
            return isNew && isGone
                    ? Optional.empty()
                    : Optional.of(new NetChange(
                            isNew ? ChangeOperation.INSERT : ChangeOperation.DELETE, first, last, Value.NULL));
        }
        byte[] mask = UpdateMask.empty(table.columns().size());
        for (byte[] row : rows) {
            Value rowMask = table.maskOf(row);
            if (!rowMask.isNull()) {
                UpdateMask.addTo(mask, rowMask.asBytes());
            }
        }
        return Optional.of(new NetChange(ChangeOperation.AFTER_UPDATE, first, last, Value.of(mask)));
    }
}

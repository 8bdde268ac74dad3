package cdclab.engine.cdc.tracking;

import cdclab.engine.core.Sorting;
import cdclab.engine.core.Value;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.TableReader;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.Field;
import cdclab.engine.storage.row.KeyOrder;
import cdclab.engine.storage.tree.KeyRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers CHANGETABLE for one table, from committed work only. */
public final class ChangeHistory {
    private final Table source;
    private final SideTable side;
    private final CommitTable commits;
    private final Index primaryKey;
    private final List<Field> sourceKeys;

    private final Map<Long, Value> versions = new HashMap<>();

    private static final class Versioned {
        final Value version;
        final byte[] row;

        Versioned(Value version, byte[] row) {
            this.version = version;
            this.row = row;
        }
    }

    public ChangeHistory(Database database, Table source) {
        this.source = source;
        side = new SideTable(database, TrackedTable.required(database, source));
        commits = TrackedDatabase.of(database).orElseThrow().commits(database);
        primaryKey = source.primaryKey().orElseThrow();
        sourceKeys = keyColumns().stream().map(source::field).toList();
    }

    public List<Column> keyColumns() {
        return SideTable.keyColumnsOf(source);
    }

    /** The net change of each key after a version, in key order. */
    public List<TrackedChange> changesAfter(long version) {
        List<Versioned> history = new ArrayList<>();
        for (CommitTable.Commit commit : commits.after(version)) {
            Value committed = Value.of(commit.version());
            side.rowsOf(commit.transactionId()).forEach(row -> history.add(new Versioned(committed, row)));
        }
        KeyOrder order = KeyOrder.ascending(side.keys);
        // The sort is stable, so each key's changes stay in commit order.
        Sorting.sort(history, (left, right) -> order.compare(left.row, right.row));
        List<TrackedChange> changes = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= history.size(); next++) {
            if (next == history.size() || order.compare(history.get(first).row, history.get(next).row) != 0) {
                changes.add(net(history.subList(first, next)));
                first = next;
            }
        }
        return changes;
    }

    /** The last kept change of a row that the reader finds. */
    public Optional<TrackedChange> versionOf(List<Value> key, TableReader reader) {
        return reader.first(primaryKey, KeyRange.startingWith(key), false, row -> true)
                .map(row -> {
                    Optional<Versioned> last = lastChangeOf(key);
                    Value context =
                            last.map(change -> side.context.read(change.row)).orElse(Value.NULL);
                    return new TrackedChange(
                            last.map(change -> change.version).orElse(Value.NULL),
                            Value.NULL,
                            Value.NULL,
                            Value.NULL,
                            context,
                            keyOf(row, sourceKeys));
                });
    }

    /** A transaction that began earlier may have committed later, so every change of the key is looked at. */
    private Optional<Versioned> lastChangeOf(List<Value> key) {
        Versioned last = null;
        for (byte[] row : side.rowsOf(key)) {
            Value version = versionOf(side.transaction.read(row).asLong());
            if (!version.isNull() && (last == null || version.compareTo(last.version) >= 0)) {
                last = new Versioned(version, row);
            }
        }
        return Optional.ofNullable(last);
    }

    /** NULL while the transaction is open. A version never changes once given, and many rows share one. */
    private Value versionOf(long transactionId) {
        Value known = versions.computeIfAbsent(
                transactionId,
                id -> commits.of(id).map(commit -> Value.of(commit.version())).orElse(null));
        return known == null ? Value.NULL : known;
    }

    private TrackedChange net(List<Versioned> history) {
        Versioned last = history.get(history.size() - 1);
        Value creationVersion = Value.NULL;
        Value mask = side.columns.read(last.row);
        for (Versioned change : history) {
            mask = ColumnMask.union(mask, side.columns.read(change.row));
            if (side.operation.read(change.row).equals(SideTable.INSERTED)) {
                creationVersion = change.version;
            }
        }
        Value operation = side.operation.read(last.row).equals(SideTable.DELETED)
                ? SideTable.DELETED
                : side.operation.read(history.get(0).row).equals(SideTable.INSERTED)
                        ? SideTable.INSERTED
                        : SideTable.UPDATED;

        return new TrackedChange(
                last.version,
                creationVersion,
                operation,
                mask,
                side.context.read(last.row),
                keyOf(last.row, side.keys));
    }

    private static List<Value> keyOf(byte[] row, List<Field> fields) {
        List<Value> key = new ArrayList<>(fields.size());
        fields.forEach(field -> key.add(field.read(row)));
        return key;
    }
}

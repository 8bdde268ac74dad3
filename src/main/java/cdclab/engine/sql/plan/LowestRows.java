package cdclab.engine.sql.plan;

import cdclab.engine.core.Sorting;
import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts the rows of an input stably, and holds on to no more than twice as many as are wanted. */
final class LowestRows {
    private final Ordering ordering;
    private final long wanted;
    private final List<KeyedRow> rows = new ArrayList<>();
    /** Once rows have been dropped, the keys of the last that was kept. */
    private Value @Nullable [] cutOff;

    /** A row with its sort keys. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared as a whole.
    record KeyedRow(Value[] keys, Frame.Saved saved) {}

    /** Reads the whole input, of which only {@code slots} are kept. */
    LowestRows(Operator input, Frame frame, int[] slots, Ordering ordering, long wanted) {
        this.ordering = ordering;
        this.wanted = Math.min(wanted, Integer.MAX_VALUE);
        input.forEach(frame, () -> offer(frame, slots));
        sort();
    }

    /** In order. If any are left out, there are as many as were wanted. */
    List<KeyedRow> rows() {
        return rows;
    }

    boolean leavesAnyOut() {
        return cutOff != null;
    }

    private void offer(Frame frame, int[] slots) {
        Value[] keys = Scalar.evaluateAll(ordering.keys(), frame);
        if (cutOff == null || ordering.compare(keys, cutOff) < 0) {
            rows.add(new KeyedRow(keys, frame.save(slots)));
            if (rows.size() == 2 * wanted) {
                sort();
            }
        }
    }

    private void sort() {
        Sorting.sort(rows, (left, right) -> ordering.compare(left.keys, right.keys));
        if (cutOff != null || rows.size() == 2 * wanted) {
            rows.subList((int) wanted, rows.size()).clear();
            cutOff = rows.get(rows.size() - 1).keys;
        }
    }
}

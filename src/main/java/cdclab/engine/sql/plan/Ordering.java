package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Sort keys. NULL sorts lowest. */
public record Ordering(List<Scalar> keys, List<Boolean> descending) implements Comparator<Value[]> {
    @Override
    public int compare(Value[] left, Value[] right) {
        for (int i = 0; i < left.length; i++) {
            int order = left[i].compareTo(right[i]);
            if (order != 0) {
                return descending.get(i) ? -order : order;
            }
        }
        return 0;
    }

    /** Sorts stably. Only {@code slots} survive the sort, and {@code keySlot} then holds each row's keys. */
    public Operator sort(Operator input, int[] slots, int keySlot) {
        return (frame, sink) -> {
            for (KeyedRow row : sorted(input, frame, slots)) {
                frame.restore(slots, row.saved);
                frame.hold(keySlot, row.keys);
                if (!sink.accept()) {
                    return false;
                }
            }
            return true;
        };
    }

    private List<KeyedRow> sorted(Operator input, Frame frame, int[] slots) {
        List<KeyedRow> rows = new ArrayList<>();
        input.forEach(frame, () -> rows.add(new KeyedRow(Scalar.evaluateAll(keys, frame), frame.save(slots))));
        rows.sort((left, right) -> {
            frame.pulse();
            return compare(left.keys, right.keys);
        });
        return rows;
    }

    /** A row waiting to be sorted. */
    private static final class KeyedRow {
        private final Value[] keys;
        private final Frame.Saved saved;

        KeyedRow(Value[] keys, Frame.Saved saved) {
            this.keys = keys;
            this.saved = saved;
        }
    }
}

package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the input of a window. A TOP over a ranked cross join wants only the first of many millions of rows, so a first
 * pass keeps just the lowest; if more are wanted, the input runs again for four times as many.
 */
public final class WindowSort {
    private static final long FIRST_PASS_ROWS = 1 << 18;
    private static final int GROWTH = 4;

    private final Operator input;
    private final int[] slots;
    private final Ordering ordering;
    private final boolean inputRepeats;

    /** Takes the current row, with its keys. */
    @FunctionalInterface
    interface KeyedSink {
        boolean accept(Value[] keys);
    }

    /** Only an input that gives the same rows each time is run more than once. */
    public WindowSort(Operator input, int[] slots, Ordering ordering, boolean inputRepeats) {
        this.input = input;
        this.slots = slots;
        this.ordering = ordering;
        this.inputRepeats = inputRepeats;
    }

    int[] slots() {
        return slots;
    }

    boolean run(Frame frame, KeyedSink sink) {
        if (ordering.keys().isEmpty()) {
            Value[] none = new Value[0];
            return input.run(frame, () -> sink.accept(none));
        }
        int given = 0;
        for (long wanted = inputRepeats ? FIRST_PASS_ROWS : Integer.MAX_VALUE; ; wanted *= GROWTH) {
            Pass pass = new Pass(frame, wanted);
            input.forEach(frame, pass::offer);
            pass.sort();
            for (; given < pass.rows.size(); given++) {
                frame.restore(slots, pass.rows.get(given).getValue());
                if (!sink.accept(pass.rows.get(given).getKey())) {
                    return false;
                }
            }
            if (pass.cutOff == null) {
                return true;
            }
        }
    }

    private final class Pass {
        private final Frame frame;
        private final long wanted;
        private final List<Map.Entry<Value[], Frame.Saved>> rows = new ArrayList<>();

        /** Once rows have been dropped, the keys of the last that was kept. */
        private Value @Nullable [] cutOff;

        Pass(Frame frame, long wanted) {
            this.frame = frame;
            this.wanted = wanted;
        }

        void offer() {
            Value[] keys = Scalar.evaluateAll(ordering.keys(), frame);
            if (cutOff == null || ordering.compare(keys, cutOff) < 0) {
                rows.add(Map.entry(keys, frame.save(slots)));
                if (rows.size() == 2 * wanted) {
                    sort();
                }
            }
        }

        void sort() {
            rows.sort((left, right) -> {
                frame.pulse();
                return ordering.compare(left.getKey(), right.getKey());
            });
            if (cutOff != null || rows.size() == 2 * wanted) {
                rows.subList((int) wanted, rows.size()).clear();
                cutOff = rows.get(rows.size() - 1).getKey();
            }
        }
    }
}

package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;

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
            LowestRows lowest = new LowestRows(input, frame, slots, ordering, wanted);
            for (; given < lowest.rows().size(); given++) {
                LowestRows.KeyedRow row = lowest.rows().get(given);
                frame.restore(slots, row.saved());
                if (!sink.accept(row.keys())) {
                    return false;
                }
            }
            if (!lowest.leavesAnyOut()) {
                return true;
            }
        }
    }
}

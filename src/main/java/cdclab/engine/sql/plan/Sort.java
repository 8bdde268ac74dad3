package cdclab.engine.sql.plan;

/** ORDER BY. Only some slots survive the sort, and another then holds each row's keys. */
public final class Sort implements Operator {
    private final Operator input;
    private final int[] slots;
    private final Ordering ordering;
    private final int keySlot;

    public Sort(Operator input, int[] slots, Ordering ordering, int keySlot) {
        this.input = input;
        this.slots = slots;
        this.ordering = ordering;
        this.keySlot = keySlot;
    }

    @Override
    public boolean run(Frame frame, RowSink sink) {
        return runFor(Long.MAX_VALUE, frame, sink);
    }

    @Override
    public boolean runFor(long wanted, Frame frame, RowSink sink) {
        for (LowestRows.KeyedRow row : new LowestRows(input, frame, slots, ordering, wanted).rows()) {
            frame.restore(slots, row.saved());
            frame.hold(keySlot, row.keys());
            if (!sink.accept()) {
                return false;
            }
        }
        return true;
    }
}

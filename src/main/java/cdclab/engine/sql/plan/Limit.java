package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;

/**
 * TOP, or OFFSET and FETCH. It stops its input as soon as it has enough.
 *
 * @param tieSlot if rows that tie with the last are wanted too, the slot that holds each row's sort keys
 */
public record Limit(Operator input, ToLongFunction<Frame> skipped, ToLongFunction<Frame> taken, OptionalInt tieSlot)
        implements Operator {
    @Override
    public boolean run(Frame frame, RowSink sink) {
        Pass pass = new Pass(frame, sink, skipped.applyAsLong(frame), taken.applyAsLong(frame));
        if (pass.toTake > 0) {
            boolean takesAll = tieSlot.isPresent() || pass.toTake > Long.MAX_VALUE - pass.toSkip;
            input.runFor(takesAll ? Long.MAX_VALUE : pass.toSkip + pass.toTake, frame, pass);
        }
        return pass.sinkWantsMore;
    }

    /** One run's count. */
    private final class Pass implements RowSink {
        private final Frame frame;
        private final RowSink sink;
        private long toSkip;
        private long toTake;
        private Value[] lastKeys = new Value[0];
        private boolean sinkWantsMore = true;

        Pass(Frame frame, RowSink sink, long toSkip, long toTake) {
            this.frame = frame;
            this.sink = sink;
            this.toSkip = toSkip;
            this.toTake = toTake;
        }

        @Override
        public boolean accept() {
            if (toSkip-- > 0) {
                return true;
            }
            if (tieSlot.isPresent()) {
                Value[] keys = frame.values(tieSlot.getAsInt());
                if (toTake <= 0 && !Arrays.equals(keys, lastKeys)) {
                    return false;
                }
                lastKeys = keys;
            }
            sinkWantsMore = sink.accept();
            return sinkWantsMore && (--toTake > 0 || tieSlot.isPresent());
        }
    }
}

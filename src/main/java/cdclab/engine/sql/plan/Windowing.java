package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import cdclab.engine.sql.syntax.Expression.WindowFrame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Computes one window function into a slot of its own.
 *
 * @param partitionKeys how many of the leading sort keys are those of PARTITION BY
 */
public record Windowing(WindowSort sort, int partitionKeys, WindowFrame extent, Analytic function, int slot)
        implements Operator {
    @Override
    public boolean run(Frame frame, RowSink sink) {
        if (function instanceof Analytic.Ranking ranking) {
            return sort.run(frame, new Numbering(ranking, frame, sink));
        }
        Buffer buffer = new Buffer((Analytic.OfPartition) function, frame, sink);
        return sort.run(frame, buffer) && buffer.flush();
    }

    private boolean samePartition(Value[] keys, Value[] others) {
        return Arrays.equals(keys, 0, partitionKeys, others, 0, partitionKeys);
    }

    private final class Numbering implements WindowSort.KeyedSink {
        private final Analytic.Ranking ranking;
        private final Frame frame;
        private final RowSink sink;
        private Value[] lastKeys = new Value[0];
        private long row;
        private long firstPeer;
        private long peerGroup;

        Numbering(Analytic.Ranking ranking, Frame frame, RowSink sink) {
            this.ranking = ranking;
            this.frame = frame;
            this.sink = sink;
        }

        @Override
        public boolean accept(Value[] keys) {
            row = row > 0 && samePartition(keys, lastKeys) ? row + 1 : 1;
            if (row == 1 || !Arrays.equals(keys, lastKeys)) {
                firstPeer = row;
                peerGroup = row == 1 ? 1 : peerGroup + 1;
            }
            lastKeys = keys;
            frame.hold(slot, new Value[] {Value.of(ranking.rank(row, firstPeer, peerGroup))});
            return sink.accept();
        }
    }

    /** Holds rows back until their partition is complete. */
    private final class Buffer implements WindowSort.KeyedSink {
        private final Analytic.OfPartition analytic;
        private final Frame frame;
        private final RowSink sink;
        private final List<Frame.Saved> rows = new ArrayList<>();
        private final List<Value[]> keys = new ArrayList<>();
        private final List<Value[]> arguments = new ArrayList<>();

        Buffer(Analytic.OfPartition analytic, Frame frame, RowSink sink) {
            this.analytic = analytic;
            this.frame = frame;
            this.sink = sink;
        }

        @Override
        public boolean accept(Value[] rowKeys) {
            Frame.Saved row = frame.save(sort.slots());
            Value[] rowArguments = Scalar.evaluateAll(analytic.arguments(), frame);
            if (!rows.isEmpty() && !samePartition(rowKeys, keys.get(0)) && !flush()) {
                return false;
            }
            rows.add(row);
            keys.add(rowKeys);
            arguments.add(rowArguments);
            return true;
        }

        boolean flush() {
            IntFunction<Value> values = analytic.values()
                    .apply(new Partition(arguments, row -> !Arrays.equals(keys.get(row), keys.get(row - 1)), extent));
            for (int row = 0; row < rows.size(); row++) {
                frame.restore(sort.slots(), rows.get(row));
                frame.hold(slot, new Value[] {values.apply(row)});
                if (!sink.accept()) {
                    return false;
                }
            }
            rows.clear();
            keys.clear();
            arguments.clear();
            return true;
        }
    }
}

package cdclab.engine.sql.plan;

import cdclab.engine.core.Effort;
import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate whose partial states can be merged in any grouping.
 *
 * @param finish gives the result of a state, and of the number of values in it
 * @param ofNone the result when there are no values
 */
public record Fold<S>(Function<Value, S> start, BinaryOperator<S> merge, Finish<S> finish, Value ofNone) {
    /** The last step of a fold. */
    @FunctionalInterface
    public interface Finish<S> {
        Value apply(S state, long count);
    }

    /** A fold whose state is its result. */
    public static Fold<Value> ofValues(BinaryOperator<Value> merge) {
        return new Fold<>(value -> value, merge, (state, count) -> state, Value.NULL);
    }

    Aggregate.Accumulator newAccumulator() {
        return new Running();
    }

    /**
     * The result for each row's frame, in linear time. Frames only move forward, so one is a stretch that was folded
     * backwards, up to a pivot, and a stretch that grows from there.
     */
    public IntFunction<Value> overFrames(Partition partition) {
        Value[] results = new Value[partition.size()];
        List<Running> beforePivot = new ArrayList<>();
        Running fromPivot = new Running();
        int pivot = 0;
        int read = 0;
        for (int row = 0; row < results.length; row++) {
            Effort.spendOnRound(row);
            int from = partition.frameStart(row);
            int to = Math.max(from, partition.frameEnd(row));
            if (from > pivot) {
                beforePivot = foldedBackwards(partition, from, to);
                fromPivot = new Running();
                pivot = to;
                read = to;
            }
            while (read < to) {
                Effort.spendOnRound(read);
                fromPivot.addUnlessNull(partition.argument(read++, 0));
            }
            results[row] = (from < pivot ? beforePivot.get(pivot - from).plus(fromPivot) : fromPivot).result();
        }
        return row -> results[row];
    }

    /** At each index, the fold of that many of the last values. */
    private List<Running> foldedBackwards(Partition partition, int from, int to) {
        List<Running> folds = new ArrayList<>(List.of(new Running()));
        for (int row = to - 1; row >= from; row--) {
            Effort.spendOnRound(row);
            Running one = new Running();
            one.addUnlessNull(partition.argument(row, 0));
            folds.add(one.plus(folds.get(folds.size() - 1)));
        }
        return folds;
    }

    private final class Running implements Aggregate.Accumulator {
        private @Nullable S state;
        private long count;

        @Override
        public void add(Value value) {
            absorb(start.apply(value), 1);
        }

        @Override
        public Value result() {
            return state == null ? ofNone : finish.apply(state, count);
        }

        void addUnlessNull(Value value) {
            if (!value.isNull()) {
                add(value);
            }
        }

        Running plus(Running later) {
            Running both = new Running();
            both.absorb(state, count);
            both.absorb(later.state, later.count);
            return both;
        }

        private void absorb(@Nullable S other, long values) {
            if (other != null) {
                state = state == null ? other : merge.apply(state, other);
                count += values;
            }
        }
    }
}

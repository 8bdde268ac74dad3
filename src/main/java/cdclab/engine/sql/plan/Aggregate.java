package cdclab.engine.sql.plan;

import cdclab.engine.core.Sorting;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A bound aggregate function. Its accumulators never see a NULL argument.
 *
 * @param fold present if the order of the values does not count, which lets it run over a window
 */
public record Aggregate(
        SqlType type, Scalar argument, Function<Frame, Accumulator> accumulators, Optional<Fold<?>> fold) {
    private static final Frame.Memo<Boolean> WARNED = new Frame.Memo<>();

    /** Folds the values of one group. Each is added while the frame holds its row. */
    public interface Accumulator {
        void add(Value value);

        Value result();
    }

    public static Aggregate of(SqlType type, Scalar argument, Fold<?> fold) {
        return new Aggregate(type, argument, frame -> fold.newAccumulator(), Optional.of(fold));
    }

    /** The argument of the current row. A statement's first NULL earns a warning. */
    public Value read(Frame frame) {
        Value value = argument.evaluate(frame);
        if (value.isNull() && fold.isPresent()) {
            frame.once(WARNED, () -> {
                frame.context().print("Warning: Null value is eliminated by an aggregate or other SET operation.");
                return true;
            });
        }
        return value;
    }

    /** The same function of each distinct value. It warns of a NULL if this one does. */
    public Aggregate distinct() {
        return new Aggregate(
                type,
                Scalar.of(argument.type(), this::read),
                frame -> new Accumulator() {
                    private final Accumulator inner = accumulators.apply(frame);
                    private final Set<Value> seen = new HashSet<>();

                    @Override
                    public void add(Value value) {
                        if (seen.add(value)) {
                            inner.add(value);
                        }
                    }

                    @Override
                    public Value result() {
                        return inner.result();
                    }
                },
                Optional.empty());
    }

    /** WITHIN GROUP. */
    public Aggregate inOrder(Ordering ordering) {
        return new Aggregate(
                type,
                argument,
                frame -> new Accumulator() {
                    private final List<Map.Entry<Value[], Value>> values = new ArrayList<>();

                    @Override
                    public void add(Value value) {
                        values.add(Map.entry(Scalar.evaluateAll(ordering.keys(), frame), value));
                    }

                    @Override
                    public Value result() {
                        Accumulator inner = accumulators.apply(frame);
                        Sorting.sort(values, Map.Entry.comparingByKey(ordering));
                        values.forEach(keyed -> inner.add(keyed.getValue()));
                        return inner.result();
                    }
                },
                Optional.empty());
    }
}

package cdclab.engine.sql.plan;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** A bound aggregate function. Its accumulators never see a NULL argument. */
public record Aggregate(SqlType type, Scalar argument, Supplier<Accumulator> accumulators) {
    /** Folds the values of one group. */
    public interface Accumulator {
        void add(Value value);

        Value result();
    }

    /** The same function of each distinct value. */
    public Aggregate distinct() {
        return new Aggregate(type, argument, () -> new Accumulator() {
            private final Accumulator inner = accumulators.get();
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
        });
    }
}

package cdclab.engine.sql.builtin;

import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A view or table-valued function: a list of columns over live engine state, with no second copy. */
public record SystemView<T>(
        Signature signature,
        Function<Call, Iterable<T>> rows,
        Shape<T> shape,
        Function<List<Scalar>, Optional<SystemView<?>>> variants)
        implements Builtin {
    public SystemView(Signature signature, Function<Call, Iterable<T>> rows, Shape<T> shape) {
        this(signature, rows, shape, arguments -> Optional.empty());
    }

    /** For a function whose columns depend on its arguments. */
    public SystemView<T> varying(Function<List<Scalar>, SystemView<?>> variant) {
        return new SystemView<>(signature, rows, shape, variant.andThen(Optional::of));
    }

    public SystemView<?> suitedTo(List<Scalar> arguments) {
        return variants.apply(arguments).orElse(this);
    }

    /** Reads into a slot. Only the columns that the statement has come to use by then are computed. */
    public Operator scan(Function<Frame, Call> calls, BitSet usedColumns, int slot) {
        return (frame, sink) -> {
            int[] used = usedColumns.stream().toArray();
            for (T row : rows.apply(calls.apply(frame))) {
                Value[] values = new Value[usedColumns.length()];
                for (int column : used) {
                    values[column] = shape.valueOf(row, column);
                }
                frame.hold(slot, values);
                frame.pulse();
                if (!sink.accept()) {
                    return false;
                }
            }
            return true;
        };
    }
}

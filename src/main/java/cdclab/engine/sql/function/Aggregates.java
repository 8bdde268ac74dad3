package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.plan.Aggregate;
import cdclab.engine.sql.plan.Aggregate.Accumulator;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;
import java.util.function.BinaryOperator;

/** The aggregate functions. */
public final class Aggregates {
    private static final int LEAST_AVERAGE_SCALE = 6;

    private Aggregates() {}

    public static List<Builtin> all() {
        return List.of(
                named("COUNT")
                        .describedAs("The number of rows, or of values that are not NULL.")
                        .optional("expression", SqlType.INT)
                        .aggregates(arguments -> count(arguments, SqlType.INT)),
                named("COUNT_BIG")
                        .describedAs("COUNT as a bigint.")
                        .optional("expression", SqlType.INT)
                        .aggregates(arguments -> count(arguments, SqlType.BIGINT)),
                named("MIN")
                        .describedAs("The lowest value.")
                        .parameter("expression")
                        .aggregates(arguments -> extreme(arguments.get(0), "min", -1)),
                named("MAX")
                        .describedAs("The highest value.")
                        .parameter("expression")
                        .aggregates(arguments -> extreme(arguments.get(0), "max", 1)),
                named("SUM")
                        .describedAs("The total.")
                        .parameter("number")
                        .aggregates(arguments -> total(arguments.get(0), false)),
                named("AVG")
                        .describedAs("The mean; of integers, without its fraction.")
                        .parameter("number")
                        .aggregates(arguments -> total(arguments.get(0), true)));
    }

    private static Aggregate count(List<Scalar> arguments, SqlType type) {
        return new Aggregate(
                type,
                arguments.isEmpty() ? Scalar.literal(Value.of(1), SqlType.INT) : arguments.get(0),
                () -> new Accumulator() {
                    private long count;

                    @Override
                    public void add(Value value) {
                        count++;
                    }

                    @Override
                    public Value result() {
                        return Value.of(count);
                    }
                });
    }

    private static Aggregate extreme(Scalar argument, String name, int sign) {
        TypeKind kind = argument.type().kind();
        if (kind == TypeKind.BIT || kind == TypeKind.XML || kind.isLegacyLarge()) {
            throw FunctionErrors.BAD_OPERAND.raise(kind.sqlName(), name);
        }
        return new Aggregate(
                argument.type(),
                argument,
                () -> new Fold((best, next) -> sign * next.compareTo(best) > 0 ? next : best, (best, count) -> best));
    }

    private static Aggregate total(Scalar argument, boolean averages) {
        SqlType from = argument.type();
        if (!from.family().isNumeric() || from.kind() == TypeKind.BIT) {
            throw FunctionErrors.BAD_OPERAND.raise(from.kind().sqlName(), averages ? "avg" : "sum");
        }
        SqlType type = switch (from.kind()) {
            case TINYINT, SMALLINT, INT -> SqlType.INT;
            case SMALLMONEY -> SqlType.MONEY;
            case REAL -> SqlType.FLOAT;
            case DECIMAL, NUMERIC ->
                new SqlType(
                        from.kind(), SqlType.MAX_PRECISION, Math.max(from.scale(), averages ? LEAST_AVERAGE_SCALE : 0));
            default -> from;
        };
        return new Aggregate(
                type,
                argument,
                () -> new Fold(
                        (sum, next) -> apply('+', sum, next, type),
                        (sum, count) -> averages ? apply('/', sum, count, type) : sum));
    }

    private static Value apply(char operator, Value left, Value right, SqlType type) {
        return switch (type.family()) {
            case INTEGER ->
                Arithmetic.integer(
                        operator == '+' ? Math::addExact : (a, b) -> a / b, left.asLong(), right.asLong(), type);
            case DECIMAL -> DecimalArithmetic.apply(operator, left.asDecimal(), right.asDecimal(), type);
            default -> Arithmetic.approximate(operator, left.asDouble(), right.asDouble(), type);
        };
    }

    /** Combines values pairwise, and finishes with their count. Of no values it gives NULL. */
    private static final class Fold implements Accumulator {
        private final BinaryOperator<Value> step;
        private final BinaryOperator<Value> finish;
        private Value state = Value.NULL;
        private long count;

        Fold(BinaryOperator<Value> step, BinaryOperator<Value> finish) {
            this.step = step;
            this.finish = finish;
        }

        @Override
        public void add(Value value) {
            state = count++ == 0 ? value : step.apply(state, value);
        }

        @Override
        public Value result() {
            return count == 0 ? state : finish.apply(state, Value.of(count));
        }
    }
}

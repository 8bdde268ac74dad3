package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;

/** Functions of numbers, and random values. */
public final class MathFunctions {
    private MathFunctions() {}

    public static List<Builtin> all() {
        return List.of(
                named("ABS")
                        .describedAs("The number without its sign.")
                        .parameter("number")
                        .boundBy(arguments -> abs(arguments.get(0))),
                named("NEWID")
                        .describedAs("A random uniqueidentifier, from the lab's seed.")
                        .with(Signature.Trait.VOLATILE)
                        .returns(
                                SqlType.UNIQUEIDENTIFIER,
                                call -> call.server().random().nextGuid()),
                named("CHECKSUM")
                        .describedAs(
                                "A hash of the arguments. Equal values hash alike, but not as SQL Server hashes them.")
                        .parameter("value")
                        .with(Signature.Trait.REPEATS_LAST)
                        .boundBy(arguments -> Scalar.of(SqlType.INT, frame -> checksum(arguments, frame))));
    }

    private static Scalar abs(Scalar argument) {
        SqlType type = switch (argument.type().kind()) {
            case TINYINT, SMALLINT -> SqlType.INT;
            case INT, BIGINT, DECIMAL, NUMERIC, MONEY, SMALLMONEY -> argument.type();
            default -> SqlType.FLOAT;
        };
        return Coercion.to(type, argument)
                .map(type, number -> isNegative(number) ? Arithmetic.negate(number, type) : number);
    }

    private static boolean isNegative(Value number) {
        return number.compareTo(Value.of(0)) < 0;
    }

    private static Value checksum(List<Scalar> arguments, Frame frame) {
        int hash = 0;
        for (Scalar argument : arguments) {
            hash = Integer.rotateLeft(hash, 4) ^ argument.evaluate(frame).hashCode();
        }
        return Value.of(hash);
    }
}

package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;

/** Functions that choose among their arguments. */
public final class LogicFunctions {
    private LogicFunctions() {}

    public static List<Builtin> all() {
        return List.of(
                named("ISNULL")
                        .describedAs("The value, or the replacement if it is NULL, in the type of the value.")
                        .parameter("value")
                        .parameter("replacement")
                        .boundBy(arguments -> firstNotNull(
                                arguments,
                                arguments
                                        .get(arguments.get(0).isBareNull() ? 1 : 0)
                                        .type())),
                named("COALESCE")
                        .describedAs("The first argument that is not NULL.")
                        .parameter("value")
                        .parameter("alternative")
                        .with(Signature.Trait.REPEATS_LAST)
                        .boundBy(arguments -> firstNotNull(arguments, Coercion.commonType(arguments))
                                .withNullable(true)),
                named("NULLIF")
                        .describedAs("NULL if the two are equal, otherwise the first.")
                        .parameter("value")
                        .parameter("other")
                        .boundBy(arguments -> nullIf(arguments.get(0), arguments.get(1))));
    }

    private static Scalar firstNotNull(List<Scalar> arguments, SqlType type) {
        List<Scalar> candidates =
                arguments.stream().map(argument -> Coercion.to(type, argument)).toList();
        return Scalar.of(type, frame -> {
                    Value value = Value.NULL;
                    for (int i = 0; value.isNull() && i < candidates.size(); i++) {
                        value = candidates.get(i).evaluate(frame);
                    }
                    return value;
                })
                .withNullable(arguments.stream().allMatch(Scalar::nullable));
    }

    private static Scalar nullIf(Scalar value, Scalar other) {
        Scalar left = Coercion.comparable(value, other, "equal to");
        Scalar right = Coercion.comparable(other, value, "equal to");
        return Scalar.of(
                value.type(),
                frame -> left.evaluate(frame).equals(right.evaluate(frame)) ? Value.NULL : value.evaluate(frame));
    }
}

package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.core.ValueBytes;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;

/** Functions of strings. */
public final class StringFunctions {
    private StringFunctions() {}

    public static List<Builtin> all() {
        return List.of(
                named("LEN")
                        .describedAs("The number of characters, without trailing spaces.")
                        .parameter("text", SqlType.NVARCHAR_MAX)
                        .returns(
                                SqlType.INT,
                                call -> Value.of(
                                        Collation.trimmedLength(call.get(0).asText()))),
                named("DATALENGTH")
                        .describedAs("The number of bytes that the value is stored in.")
                        .parameter("value")
                        .boundBy(arguments -> dataLength(arguments.get(0))),
                named("REPLICATE")
                        .describedAs("The text, repeated.")
                        .parameter("text")
                        .parameter("times")
                        .boundBy(arguments -> replicate(arguments.get(0), arguments.get(1))));
    }

    private static Scalar dataLength(Scalar argument) {
        return argument.map(
                argument.type().isLarge() ? SqlType.BIGINT : SqlType.INT,
                value -> Value.of(ValueBytes.of(value, argument.type()).length));
    }

    private static Scalar replicate(Scalar text, Scalar times) {
        SqlType type = Coercion.stringType(
                text.type().kind().isUnicode() ? TypeKind.NVARCHAR : TypeKind.VARCHAR,
                SqlType.MAX,
                text.type().isLarge());
        return Coercion.to(type, text)
                .combine(
                        Coercion.to(SqlType.BIGINT, times),
                        type,
                        (unit, count) -> count.asLong() < 0
                                ? Value.NULL
                                : Value.of(unit.asText().repeat((int) Math.min(
                                        count.asLong(),
                                        type.size() / Math.max(1, unit.asText().length())))));
    }
}

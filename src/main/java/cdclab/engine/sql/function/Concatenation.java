package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Limits;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Functions that join values into a string and, unlike the plus operator, pass over NULLs. */
final class Concatenation {
    private Concatenation() {}

    static List<Builtin> all() {
        return List.of(
                named("CONCAT")
                        .describedAs("The values as one string; NULL counts as empty.")
                        .taking("value", "next")
                        .with(Signature.Trait.REPEATS_LAST)
                        .boundBy(arguments ->
                                join(Scalar.literal(Value.NULL, SqlType.varchar(0)), Operands.texts(arguments))),
                named("CONCAT_WS")
                        .describedAs("The values that are not NULL, with a separator between them.")
                        .taking("separator", "value", "next")
                        .with(Signature.Trait.REPEATS_LAST)
                        .boundBy(arguments -> join(
                                Operands.text(arguments.get(0)),
                                Operands.texts(arguments.subList(1, arguments.size())))));
    }

    private static Scalar join(Scalar separator, List<Scalar> parts) {
        long length = parts.stream().mapToLong(part -> part.type().size()).sum()
                + (parts.size() - 1L) * separator.type().size();
        SqlType type = Operands.textType(
                Stream.concat(parts.stream(), Stream.of(separator)).toList(), length);
        return Scalar.of(type, frame -> {
                    StringJoiner joined = new StringJoiner(
                            Objects.requireNonNullElse(separator.evaluate(frame).asTextOrNull(), ""));
                    for (Scalar part : parts) {
                        Value value = part.evaluate(frame);
                        if (!value.isNull()) {
                            Limits.admitValue(joined.add(value.asText()).length());
                        }
                    }
                    return Operands.cut(joined.toString(), type);
                })
                .withNullable(false);
    }
}

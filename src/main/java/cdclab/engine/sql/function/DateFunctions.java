package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TemporalConversions;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.TypeFamily;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;
import java.util.Optional;

/** Functions of dates and times. The lab's clock is its server's local time, and that is UTC. */
public final class DateFunctions {
    private DateFunctions() {}

    public static List<Builtin> all() {
        return List.of(
                now("GETDATE", SqlType.DATETIME),
                now("GETUTCDATE", SqlType.DATETIME),
                now("CURRENT_TIMESTAMP", SqlType.DATETIME),
                now("SYSDATETIME", SqlType.DATETIME2),
                now("SYSUTCDATETIME", SqlType.DATETIME2),
                now("SYSDATETIMEOFFSET", SqlType.DATETIMEOFFSET),
                named("DATEADD")
                        .describedAs("The date, moved by a number of years, days, minutes or other parts.")
                        .parameter("part")
                        .parameter("number")
                        .parameter("date")
                        .with(Signature.Trait.KEYWORD_FIRST)
                        .boundBy(arguments ->
                                dateAdd(DatePart.of(arguments.get(0), "dateadd"), arguments.get(1), arguments.get(2))));
    }

    private static Builtin now(String name, SqlType type) {
        return named(name)
                .describedAs("The lab's time, as a " + type.kind().sqlName() + ".")
                .returns(type, call -> Value.moment(call.server().clock().nowAsDatetime()));
    }

    private static Scalar dateAdd(DatePart part, Scalar number, Scalar date) {
        SqlType type = date.type().family() == TypeFamily.TEMPORAL ? date.type() : SqlType.DATETIME;
        if (!number.type().family().isNumeric()) {
            throw FunctionErrors.BAD_ARGUMENT.raise(number.type().kind().sqlName(), 2, "dateadd");
        }
        return Coercion.to(SqlType.INT, number)
                .combine(
                        Coercion.to(type, date),
                        type,
                        (count, start) -> add(part, count.asLong(), start.asMoment(), type));
    }

    private static Value add(DatePart part, long count, Value.Moment start, SqlType type) {
        if (type.kind() == (part.isTimeOfDay() ? TypeKind.DATE : TypeKind.TIME)) {
            throw FunctionErrors.PART_NOT_IN_TYPE.raise(
                    Collation.key(part.name()), "dateadd", type.kind().sqlName());
        }
        // Checked in floating point first, because the exact sum could overflow a long.
        double roughTicks = (double) count * (part.months > 0 ? part.months * 28L * Ticks.PER_DAY : part.ticks);
        Optional<Value> moved = Optional.empty();
        if (Math.abs(roughTicks) < Ticks.YEAR_10000) {
            long ticks = part.months > 0
                    ? Ticks.of(Ticks.toDateTime(start.ticks()).plusMonths(count * part.months))
                    : start.ticks() + count * part.ticks;
            moved = TemporalConversions.fit(
                    new Value.Moment(
                            type.kind() == TypeKind.TIME ? Math.floorMod(ticks, Ticks.PER_DAY) : ticks,
                            start.offsetMinutes()),
                    type);
        }
        return moved.orElseThrow(
                () -> FunctionErrors.DATE_OVERFLOW.raise(type.kind().sqlName()));
    }
}

package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TemporalConversions;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.Value;
import cdclab.engine.core.ValueText;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.plan.Scalar;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** Functions that take a date apart. */
final class DatePartFunctions {
    private DatePartFunctions() {}

    static List<Builtin> all() {
        return List.of(
                ofPart("DATEPART", "One part of a date, as a number.", (part, date) -> number(part, date, "datepart")),
                ofPart(
                        "DATENAME",
                        "One part of a date, as text; months and weekdays by their English names.",
                        DatePartFunctions::name),
                ofPart(
                        "DATETRUNC",
                        "The start of the year, day or other part that the date lies in.",
                        DatePartFunctions::truncate),
                shorthand(DatePart.YEAR),
                shorthand(DatePart.MONTH),
                shorthand(DatePart.DAY),
                named("@@DATEFIRST")
                        .describedAs("The first day of the week: 7 for Sunday.")
                        .returns(SqlType.TINYINT, call -> Value.of(DatePart.firstWeekday(call.session()))));
    }

    private static Builtin ofPart(String name, String description, BiFunction<DatePart, Scalar, Scalar> binder) {
        return named(name)
                .describedAs(description)
                .taking("part", "date")
                .with(Signature.Trait.KEYWORD_FIRST)
                .boundBy(arguments ->
                        binder.apply(DatePart.of(arguments.get(0), Collation.key(name)), arguments.get(1)));
    }

    private static Builtin shorthand(DatePart part) {
        return named(part.name())
                .describedAs("The " + Collation.key(part.name()) + " of a date, as a number.")
                .parameter("date")
                .boundBy(arguments -> number(part, arguments.get(0), "datepart"));
    }

    private static Scalar number(DatePart part, Scalar argument, String function) {
        Scalar date = Operands.moment(argument, SqlType.DATETIMEOFFSET);
        return date.combine(firstWeekday(), SqlType.INT, (value, first) -> {
            part.require(date.type(), function, true);
            return Value.of(part.in(part.seenIn(value, date.type()), first.asInt()));
        });
    }

    private static Scalar name(DatePart part, Scalar date) {
        return number(part, date, "datename")
                .combine(
                        firstWeekday(),
                        SqlType.nvarchar(30),
                        (number, first) -> Value.of(
                                switch (part) {
                                    case MONTH -> Month.of(number.asInt()).getDisplayName(TextStyle.FULL, Locale.US);
                                    case WEEKDAY ->
                                        DayOfWeek.of(first.asInt())
                                                .plus(number.asLong() - 1)
                                                .getDisplayName(TextStyle.FULL, Locale.US);
                                    case TZOFFSET -> ValueText.ofOffset(number.asInt());
                                    default -> Long.toString(number.asLong());
                                }));
    }

    private static Scalar truncate(DatePart part, Scalar argument) {
        Scalar date = Operands.moment(argument, SqlType.DATETIME2);
        SqlType type = date.type();
        boolean isHeld = part != DatePart.WEEKDAY
                && part.compareTo(DatePart.NANOSECOND) < 0
                && (part.months > 0 || part.ticks >= Ticks.perStep(type.scale()));
        return date.combine(firstWeekday(), type, (value, first) -> {
            part.require(type, "datetrunc", isHeld);
            Value.Moment moment = part.seenIn(value, type);
            return TemporalConversions.fit(
                            new Value.Moment(part.startOf(moment.ticks(), first.asInt()), moment.offsetMinutes()), type)
                    .orElseThrow(
                            () -> FunctionErrors.DATE_OVERFLOW.raise(type.kind().sqlName()));
        });
    }

    private static Scalar firstWeekday() {
        return Scalar.of(
                SqlType.INT,
                frame -> Value.of(DatePart.firstWeekday(frame.context().session())));
    }
}

package cdclab.engine.sql.function;

import cdclab.engine.core.Collation;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Scalar;
import java.util.Arrays;
import java.util.List;

/** The first argument of DATEADD and its kin. */
enum DatePart {
    YEAR(12, 0, "yy yyyy"),
    QUARTER(3, 0, "qq q"),
    MONTH(1, 0, "mm m"),
    WEEK(0, 7 * Ticks.PER_DAY, "wk ww"),
    DAYOFYEAR(0, Ticks.PER_DAY, "dy y"),
    WEEKDAY(0, Ticks.PER_DAY, "dw w"),
    DAY(0, Ticks.PER_DAY, "dd d"),
    HOUR(0, Ticks.PER_HOUR, "hh"),
    MINUTE(0, Ticks.PER_MINUTE, "mi n"),
    SECOND(0, Ticks.PER_SECOND, "ss s"),
    MILLISECOND(0, Ticks.PER_MILLISECOND, "ms"),
    MICROSECOND(0, 10, "mcs");

    final int months;
    final long ticks;
    private final String abbreviations;

    DatePart(int months, long ticks, String abbreviations) {
        this.months = months;
        this.ticks = ticks;
        this.abbreviations = abbreviations;
    }

    static DatePart of(Scalar keyword, String function) {
        String word = keyword.literal()
                .filter(Value.Text.class::isInstance)
                .map(Value::asText)
                .orElse("");
        return Arrays.stream(values())
                .filter(part -> part.name().equalsIgnoreCase(word)
                        || List.of(part.abbreviations.split(" ", -1)).contains(Collation.key(word)))
                .findFirst()
                .orElseThrow(() -> FunctionErrors.UNKNOWN_OPTION.raise(word, function));
    }

    boolean isTimeOfDay() {
        return compareTo(DAY) > 0;
    }
}

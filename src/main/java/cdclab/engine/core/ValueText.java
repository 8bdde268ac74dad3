package cdclab.engine.core;

import java.util.Locale;

/** Values as a client shows them. */
public final class ValueText {
    private static final int ODBC_TO_THE_SECOND = 120;

    private ValueText() {}

    /** An offset from UTC, such as {@code +05:30}. */
    public static String ofOffset(int minutes) {
        return DateText.offset(minutes);
    }

    /** NULL is spelt {@code NULL}: where that could be taken for text, ask {@link Value#isNull()} first. */
    public static String of(Value value, SqlType type) {
        if (value.isNull()) {
            return "NULL";
        }
        return switch (type.family()) {
            case INTEGER, DECIMAL, APPROXIMATE -> NumberText.shown(value, type);
            case TEMPORAL ->
                DateText.format(
                        value.asMoment(),
                        type,
                        type.kind() == TypeKind.SMALLDATETIME ? ODBC_TO_THE_SECOND : DateText.ODBC_WITH_FRACTION);
            case TEXT -> value.asText();
            case BINARY -> value.toString();
            case GUID -> ((Value.Guid) value).value().toString().toUpperCase(Locale.ROOT);
        };
    }
}

package cdclab.lab.sql;

import cdclab.engine.core.Conversions;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.core.ValueText;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.SchemaObject;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Names and values as T-SQL spells them. */
public final class SqlText {
    private static final int ISO_STYLE = 126;

    private SqlText() {}

    public static String name(SchemaObject object) {
        return Names.quote(object.schema()) + "." + Names.quote(object.name());
    }

    public static String names(List<Column> columns) {
        return columns.stream().map(column -> Names.quote(column.name())).collect(Collectors.joining(", "));
    }

    /** A string for a procedure's argument, which cannot be an expression. */
    public static String argument(String text) {
        return "N'" + text.replace("'", "''") + "'";
    }

    /** A string that holds exactly this text, and that no client takes for a sqlcmd variable. */
    public static String text(String text) {
        return argument(text).replace("$(", "$' + N'(");
    }

    /** A constant that a column of this type reads back as the value. */
    public static String literal(Value value, SqlType type) {
        if (value.isNull()) {
            return "NULL";
        }
        return switch (type.family()) {
            case INTEGER, DECIMAL, BINARY -> ValueText.of(value, type);
            case APPROXIMATE -> String.format(Locale.ROOT, "%.16e", value.asDouble());
            case TEXT -> text(value.asText());
            case GUID -> "'" + ValueText.of(value, type) + "'";
            case TEMPORAL ->
                "'"
                        + Conversions.convert(value, type, SqlType.varchar(40), ISO_STYLE)
                                .asText() + "'";
        };
    }
}

package cdclab.lab.compare;

import cdclab.engine.sql.parser.Names;
import cdclab.engine.storage.catalog.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The elements of a CREATE TABLE. */
final class TableText {
    private TableText() {}

    static String formula(Column.Formula formula) {
        return "AS " + formula.expression() + (formula.persisted() ? " PERSISTED" : "");
    }

    static String nullability(boolean nullable) {
        return nullable ? " NULL" : " NOT NULL";
    }

    static String key(String column, boolean descending) {
        return Names.quote(column) + (descending ? " DESC" : "");
    }

    static String index(
            int number,
            boolean isPrimary,
            boolean isUnique,
            Optional<Boolean> clustered,
            List<String> keys,
            List<String> included) {
        return (isPrimary ? "PRIMARY KEY" : "INDEX ix" + number + (isUnique ? " UNIQUE" : ""))
                + clustered.map(is -> is ? " CLUSTERED" : " NONCLUSTERED").orElse("")
                + " (" + String.join(", ", keys) + ")"
                + (included.isEmpty()
                        ? ""
                        : included.stream().map(Names::quote).collect(Collectors.joining(", ", " INCLUDE (", ")")));
    }
}

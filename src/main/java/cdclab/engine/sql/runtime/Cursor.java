package cdclab.engine.sql.runtime;

import cdclab.engine.core.Value;
import cdclab.engine.sql.syntax.DataCommand;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import java.util.List;
import java.util.Optional;

/**
 * A cursor at one moment.
 *
 * @param variables as they were when it was declared
 * @param traits the words that it was declared with, in upper case
 * @param result what it read when it was opened; empty while it is closed
 * @param keys how it finds its rows in their table as they are now; empty if it is static
 * @param position from 1; zero is before the first row, and one more than their number is after the last
 */
public record Cursor(
        DataCommand.SelectCommand select,
        Variables variables,
        List<String> traits,
        Optional<Output.Rows> result,
        Optional<Keys> keys,
        int position) {
    /**
     * Keys of one index: of each row for a keyset cursor, and of the last one fetched for a dynamic cursor.
     *
     * @param databaseId the current database when the cursor was opened
     * @param table as it was then
     */
    public record Keys(int databaseId, Table table, Index index, boolean isDynamic, List<List<Value>> values) {}

    public boolean scrolls() {
        return traits.contains("SCROLL") || (traits.contains("STATIC") && !traits.contains("FORWARD_ONLY"));
    }

    public Cursor holding(Optional<Output.Rows> rows, Optional<Keys> newKeys) {
        return new Cursor(select, variables, traits, rows, newKeys, 0);
    }

    public Cursor at(int newPosition) {
        return new Cursor(select, variables, traits, result, keys, newPosition);
    }
}

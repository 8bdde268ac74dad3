package cdclab.engine.sql.runtime;

import cdclab.engine.sql.syntax.DataCommand;
import java.util.Optional;

/**
 * A cursor at one moment.
 *
 * @param variables as they were when it was declared
 * @param result what it read when it was opened; empty while it is closed
 * @param position from 1; zero is before the first row, and one more than their number is after the last
 */
public record Cursor(
        DataCommand.SelectCommand select,
        Variables variables,
        boolean scrolls,
        Optional<Output.Rows> result,
        int position) {
    public Cursor holding(Optional<Output.Rows> rows) {
        return new Cursor(select, variables, scrolls, rows, 0);
    }

    public Cursor at(int newPosition) {
        return new Cursor(select, variables, scrolls, result, newPosition);
    }
}

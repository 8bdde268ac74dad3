package cdclab.ui.grid;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.runtime.Output;
import cdclab.engine.sql.runtime.ResultColumn;
import cdclab.lab.view.Words;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Rows for a grid. They must never change: a change is new content.
 *
 * @param isMarked which rows to light up
 */
public record GridContent(int rowCount, List<GridColumn> columns, IntPredicate isMarked) {
    public static final GridContent EMPTY = new GridContent(0, List.of(), row -> false);

    /** A heading, and the cell under it in any row. */
    public record GridColumn(String title, boolean isNumeric, IntFunction<GridCell> cellAt) {
        public static GridColumn ofText(String title, IntFunction<String> textAt) {
            return new GridColumn(title, false, row -> GridCell.plain(textAt.apply(row)));
        }

        public static GridColumn ofNumbers(String title, java.util.function.IntToLongFunction numberAt) {
            return new GridColumn(title, true, row -> GridCell.plain(Words.number(numberAt.applyAsLong(row))));
        }

        public static GridColumn ofValues(String title, SqlType type, IntFunction<Value> valueAt) {
            return new GridColumn(title, type.family().isNumeric(), row -> GridCell.of(valueAt.apply(row), type));
        }
    }

    public static GridContent of(long rowCount, List<GridColumn> columns) {
        return new GridContent((int) Math.min(rowCount, Integer.MAX_VALUE), columns, row -> false);
    }

    public static GridContent of(Output.Rows result) {
        return of(
                result.rows().size(),
                IntStream.range(0, result.columns().size())
                        .mapToObj(index -> {
                            ResultColumn column = result.columns().get(index);
                            return GridColumn.ofValues(
                                    column.name().isEmpty() ? "(No column name)" : column.name(),
                                    column.type(),
                                    row -> result.rows().get(row).get(index));
                        })
                        .toList());
    }

    public GridContent marking(IntPredicate rows) {
        return new GridContent(rowCount, columns, rows);
    }

    /** Empty outside the grid, where a cell may briefly be while content changes. */
    public GridCell cellAt(int row, int column) {
        return row >= 0 && row < rowCount && column < columns.size()
                ? columns.get(column).cellAt.apply(row)
                : GridCell.EMPTY;
    }
}

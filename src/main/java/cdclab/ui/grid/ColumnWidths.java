package cdclab.ui.grid;

import java.util.Arrays;
import java.util.stream.IntStream;
import javafx.scene.control.TableView;

/** What each column needs for the cells seen so far. It measures a few rows at each end, since reading all could take seconds. */
final class ColumnWidths {
    private static final double CHARACTER_WIDTH = 7.21;
    private static final double CELL_PADDING = 15;
    private static final double SCROLL_BAR = 13;
    private static final double MOST_SPARE = 28;
    private static final int WIDEST_CHARACTERS = 48;
    private static final int ROWS_MEASURED = 24;

    private final int[] characters;

    ColumnWidths(GridContent content) {
        characters = content.columns().stream()
                .mapToInt(column -> column.title().length())
                .toArray();
    }

    /** Tells whether any column has to grow. */
    boolean widenToFit(GridContent content) {
        int[] before = characters.clone();
        int count = content.rowCount();
        IntStream.concat(
                        IntStream.range(0, Math.min(count, ROWS_MEASURED)),
                        IntStream.range(Math.max(ROWS_MEASURED, count - ROWS_MEASURED), count))
                .forEach(row -> Arrays.setAll(
                        characters,
                        column -> Math.max(
                                characters[column],
                                Math.min(
                                        WIDEST_CHARACTERS,
                                        content.cellAt(row, column).width()))));
        return !Arrays.equals(before, characters);
    }

    /** Columns share some of the room that is left, short of the scroll bar's. */
    void apply(TableView<?> table) {
        double[] widths = Arrays.stream(characters)
                .mapToDouble(count -> Math.ceil(count * CHARACTER_WIDTH + CELL_PADDING))
                .toArray();
        double spare = (table.getWidth() - SCROLL_BAR - Arrays.stream(widths).sum()) / Math.max(1, widths.length);
        for (int column = 0; column < widths.length; column++) {
            table.getColumns()
                    .get(column)
                    .setPrefWidth(widths[column] + Math.floor(Math.max(0, Math.min(spare, MOST_SPARE))));
        }
    }
}

package cdclab.ui.grid;

import cdclab.ui.common.Nodes;
import cdclab.ui.grid.GridContent.GridColumn;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.Clipboard;
import javafx.scene.input.ClipboardContent;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** A read-only table of {@link GridContent}. It keeps its scroll position and column widths while the columns stay the same. */
public final class Grid extends TableView<Integer> {
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");
    private static final double CHARACTER_WIDTH = 7.21;
    private static final double CELL_PADDING = 15;
    private static final double SCROLL_BAR = 13;
    private static final double MOST_SPARE = 28;
    private static final int WIDEST_CHARACTERS = 48;
    private static final int ROWS_MEASURED = 24;
    private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

    private final ObjectProperty<GridContent> content = new SimpleObjectProperty<>(GridContent.EMPTY);
    private final RowNumbers rows = new RowNumbers();
    private final Label emptyText = Nodes.label("", "empty-text");

    /** What each column needs for the cells seen so far. */
    private double[] widths = new double[0];

    public Grid() {
        getStyleClass().add("grid");
        setItems(rows);
        setPlaceholder(emptyText);
        setRowFactory(table -> markedRow());
        widthProperty().addListener((property, old, width) -> shareWidth());
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (COPY.match(key)) {
                copySelectedRow();
            }
        });
    }

    public void setEmptyText(String text) {
        emptyText.setText(text);
    }

    public GridContent content() {
        return content.get();
    }

    public void show(GridContent next) {
        boolean sameColumns = headingsOf(next).equals(headingsOf(content.get()));
        content.set(next);
        if (!sameColumns) {
            getSelectionModel().clearSelection();
            widths = next.columns().stream()
                    .mapToDouble(column -> widthOf(column.title().length()))
                    .toArray();
            getColumns()
                    .setAll(IntStream.range(0, next.columns().size())
                            .mapToObj(index -> column(next.columns().get(index), index))
                            .toList());
        }
        rows.resize(next.rowCount());
        if (widenToFit(next) || !sameColumns) {
            shareWidth();
        }
    }

    /** Scrolls as little as brings a row into view. */
    public void reveal(int row) {
        if (row < 0 || row >= rows.size()) {
            return;
        }
        if (getScene() != null) {
            applyCss();
        }
        if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            layout();
            double hidden = flow.getCellCount() * getFixedCellSize() - visibleHeight(flow);
            double top = flow.getPosition() * hidden;
            double wanted = Math.max(
                    Math.min(top, row * getFixedCellSize()), (row + 1) * getFixedCellSize() - visibleHeight(flow));
            // The end stays the end when the grid's height changes.
            flow.setPosition(row == rows.size() - 1 ? 1 : hidden > 0 ? Math.min(1, wanted / hidden) : 0);
        }
    }

    private static double visibleHeight(VirtualFlow<?> flow) {
        return flow.lookup(".clipped-container").getLayoutBounds().getHeight();
    }

    private static List<Map.Entry<String, Boolean>> headingsOf(GridContent shown) {
        return shown.columns().stream()
                .map(column -> Map.entry(column.title(), column.isNumeric()))
                .toList();
    }

    private TableColumn<Integer, GridCell> column(GridColumn definition, int index) {
        TableColumn<Integer, GridCell> column = new TableColumn<>(definition.title());
        column.setSortable(false);
        column.setReorderable(false);

        column.setCellValueFactory(cell -> content.map(shown -> shown.cellAt(cell.getValue(), index)));
        column.setCellFactory(same -> new GridCellView(definition.isNumeric()));
        if (definition.isNumeric()) {
            column.getStyleClass().add("numeric");
        }
        return column;
    }

    /** Measures a few rows at each end, since reading them all could take seconds. */
    private boolean widenToFit(GridContent shown) {
        double[] before = widths.clone();
        int count = shown.rowCount();
        int[] sample = IntStream.concat(
                        IntStream.range(0, Math.min(count, ROWS_MEASURED)),
                        IntStream.range(Math.max(ROWS_MEASURED, count - ROWS_MEASURED), count))
                .toArray();
        for (int index = 0; index < shown.columns().size(); index++) {
            int characters = 0;
            for (int row : sample) {
                characters = Math.max(characters, shown.cellAt(row, index).width());
            }
            widths[index] = Math.max(widths[index], widthOf(Math.min(characters, WIDEST_CHARACTERS)));
        }
        return !Arrays.equals(before, widths);
    }

    /** Columns share some of the room that is left, short of the scroll bar's. */
    private void shareWidth() {
        double spare = (getWidth() - SCROLL_BAR - Arrays.stream(widths).sum()) / Math.max(1, widths.length);
        for (int index = 0; index < widths.length; index++) {
            getColumns().get(index).setPrefWidth(widths[index] + Math.floor(Math.max(0, Math.min(spare, MOST_SPARE))));
        }
    }

    private static double widthOf(int characters) {
        return Math.ceil(characters * CHARACTER_WIDTH + CELL_PADDING);
    }

    private TableRow<Integer> markedRow() {
        TableRow<Integer> row = new TableRow<>();
        InvalidationListener mark = changed -> {
            GridContent shown = content.get();
            row.pseudoClassStateChanged(
                    MARKED,
                    row.getIndex() >= 0
                            && row.getIndex() < shown.rowCount()
                            && shown.isMarked().test(row.getIndex()));
        };
        // The row holds the listener, so that both go together once the table discards the row.
        row.indexProperty().addListener(mark);
        content.addListener(new WeakInvalidationListener(mark));
        return row;
    }

    private void copySelectedRow() {
        int row = getSelectionModel().getSelectedIndex();
        ClipboardContent text = new ClipboardContent();
        text.putString(IntStream.range(0, content().columns().size())
                .mapToObj(column -> content().cellAt(row, column).text())
                .collect(Collectors.joining("\t")));
        Clipboard.getSystemClipboard().setContent(text);
    }
}

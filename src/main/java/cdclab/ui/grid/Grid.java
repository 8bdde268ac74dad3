package cdclab.ui.grid;

import cdclab.engine.core.SqlType;
import cdclab.ui.common.Background;
import cdclab.ui.common.Nodes;
import cdclab.ui.grid.GridContent.GridColumn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.WeakInvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/**
 * A table of {@link GridContent}, which the user can sort, filter, copy and export. It keeps its scroll position, its
 * arrangement and its column widths while the columns stay the same. Rows are numbered as in the content, however arranged.
 */
public final class Grid extends TableView<Integer> {
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");
    private static final PseudoClass FILTERED = PseudoClass.getPseudoClass("filtered");

    /** The content as it is arranged. */
    private final ObjectProperty<GridContent> shown = new SimpleObjectProperty<>(GridContent.EMPTY);

    private final RowNumbers rows = new RowNumbers();
    private final StringProperty filter = new SimpleStringProperty("");
    private final Label placeholder = Nodes.label("", "empty-text");
    private final Background arranging = new Background();
    private final GridMenu menu;
    private GridContent source = GridContent.EMPTY;
    private String emptyText = "";
    private ColumnWidths widths = new ColumnWidths(source);

    /** For each row on show, its number in the source; empty while the arrangement is for older content. */
    private Optional<IntUnaryOperator> sourceRows = Optional.empty();

    public Grid() {
        getStyleClass().add("grid");
        setItems(rows);
        setPlaceholder(placeholder);
        setRowFactory(table -> markedRow());
        setSortPolicy(table -> {
            arrange();
            return true;
        });
        menu = new GridMenu(this);
        filter.addListener((property, old, text) -> arrange());
        widthProperty().addListener((property, old, width) -> widths.apply(this));
    }

    public void setEmptyText(String text) {
        emptyText = text;
    }

    /** Only rows that hold this text, in any case, are shown. */
    public StringProperty filter() {
        return filter;
    }

    /** What is on show, as it is arranged. */
    public GridContent content() {
        return shown.get();
    }

    public void show(GridContent next) {
        boolean sameColumns = headingsOf(next).equals(headingsOf(source));
        source = next;
        if (!sameColumns) {
            getSelectionModel().clearSelection();
            shown.set(GridContent.EMPTY);
            widths = new ColumnWidths(next);
            getColumns()
                    .setAll(IntStream.range(0, next.columns().size())
                            .mapToObj(index -> column(next.columns().get(index), index))
                            .toList());
            widths.apply(this);
        }
        arrange();
    }

    /** Adds to the context menu. */
    public void addCommand(String text, KeyCode key, Runnable action) {
        menu.add(text, new KeyCodeCombination(key), action);
    }

    /** Hears when the user picks a row, by mouse or by key, and not when the program does. */
    public void setOnChosen(IntConsumer listener) {
        addEventHandler(
                MouseEvent.MOUSE_CLICKED,
                click -> chosenRow().filter(row -> isOnCell(click)).ifPresent(listener::accept));
        addEventHandler(
                KeyEvent.KEY_RELEASED,
                key -> chosenRow()
                        .filter(row -> key.getCode().isNavigationKey())
                        .ifPresent(listener::accept));
    }

    public Optional<Integer> chosenRow() {
        int index = getSelectionModel().getSelectedIndex();
        return sourceRows
                .filter(numbers -> index >= 0 && index < content().rowCount())
                .map(numbers -> numbers.applyAsInt(index));
    }

    public Optional<Integer> chosenColumn() {
        return Optional.of(getFocusModel().getFocusedCell().getColumn()).filter(column -> column >= 0);
    }

    /** As against a heading or a scroll bar. */
    public boolean isOnCell(MouseEvent click) {
        return Stream.iterate(click.getPickResult().getIntersectedNode(), Objects::nonNull, Node::getParent)
                .anyMatch(TableRow.class::isInstance);
    }

    /** Selects a row and brings it into view, unless the user has arranged the rows. */
    public void choose(int row) {
        if (arrangement().changesNothing()) {
            getSelectionModel().clearAndSelect(row);
            reveal(row);
        }
    }

    /** Scrolls as little as brings a row into view, unless the user has arranged the rows. */
    public void reveal(int row) {
        if (row < 0
                || row >= rows.size()
                || getScene() == null
                || !arrangement().changesNothing()) {
            return;
        }
        if (getSkin() == null) {
            applyCss();
        }
        if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            double visible = flow.lookup(".clipped-container").getLayoutBounds().getHeight();
            double hidden = rows.size() * getFixedCellSize() - visible;
            double wanted = Math.max(
                    Math.min(flow.getPosition() * hidden, row * getFixedCellSize()),
                    (row + 1) * getFixedCellSize() - visible);
            // The end stays the end when the grid's height changes.
            double position = row == rows.size() - 1 ? 1 : hidden > 0 ? Math.min(1, wanted / hidden) : 0;
            layout();
            flow.setPosition(position);
        }
    }

    /** Sorting from the keyboard: each column in turn, up and then down, and then none. */
    void sortByNextColumn() {
        Arrangement now = arrangement();
        int next = now.sortedBy().orElse(-1) + (now.sortedBy().isEmpty() || now.descending() ? 1 : 0);
        getSortOrder().clear();
        if (next < getColumns().size()) {
            getColumns()
                    .get(next)
                    .setSortType(
                            now.sortedBy().equals(OptionalInt.of(next))
                                    ? TableColumn.SortType.DESCENDING
                                    : TableColumn.SortType.ASCENDING);
            getSortOrder().add(getColumns().get(next));
        }
    }

    private Arrangement arrangement() {
        Optional<TableColumn<Integer, ?>> sorted =
                getSortOrder().stream().filter(getColumns()::contains).findFirst();
        return new Arrangement(
                filter.get(),
                sorted.stream().mapToInt(getColumns()::indexOf).findFirst(),
                sorted.filter(column -> column.getSortType() == TableColumn.SortType.DESCENDING)
                        .isPresent());
    }

    private void arrange() {
        Arrangement wanted = arrangement();
        GridContent content = source;
        pseudoClassStateChanged(FILTERED, !wanted.filter().isBlank());
        placeholder.setText(
                wanted.filter().isBlank() || content.rowCount() == 0
                        ? emptyText
                        : "No row holds \"" + wanted.filter() + "\".");
        if (wanted.changesNothing()) {
            sourceRows = Optional.of(IntUnaryOperator.identity());
            display(content);
            return;
        }
        sourceRows = Optional.empty();
        arranging.compute(() -> wanted.rowsOf(content), order -> {
            if (wanted.equals(arrangement()) && headingsOf(content).equals(headingsOf(source))) {
                sourceRows = Optional.<IntUnaryOperator>of(row -> order[row]).filter(numbers -> content.equals(source));
                display(content.picking(order));
            }
        });
    }

    private void display(GridContent content) {
        shown.set(content);
        rows.resize(content.rowCount());
        if (widths.widenToFit(content)) {
            widths.apply(this);
        }
    }

    private static List<Map.Entry<String, SqlType>> headingsOf(GridContent content) {
        return content.columns().stream()
                .map(column -> Map.entry(column.title(), column.type()))
                .toList();
    }

    private TableColumn<Integer, GridCell> column(GridColumn definition, int index) {
        TableColumn<Integer, GridCell> column = new TableColumn<>(definition.title());
        column.setReorderable(false);
        column.setCellValueFactory(cell -> shown.map(content -> content.cellAt(cell.getValue(), index)));
        column.setCellFactory(same -> new GridCellView(definition.isNumeric()));
        if (definition.isNumeric()) {
            column.getStyleClass().add("numeric");
        }
        return column;
    }

    private TableRow<Integer> markedRow() {
        TableRow<Integer> row = new TableRow<>();
        InvalidationListener mark = changed -> {
            GridContent content = shown.get();
            row.pseudoClassStateChanged(
                    MARKED,
                    row.getIndex() >= 0
                            && row.getIndex() < content.rowCount()
                            && content.isMarked().test(row.getIndex()));
        };
        // The row holds the listener, so that both go together once the table discards the row.
        row.indexProperty().addListener(mark);
        shown.addListener(new WeakInvalidationListener(mark));
        return row;
    }
}

package cdclab.ui.grid;

import cdclab.ui.common.Nodes;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Draws a cell; one that changed shows its old value struck out, then an arrow, then the new. */
final class GridCellView extends TableCell<Integer, GridCell> {
    GridCellView(boolean isNumeric) {
        if (isNumeric) {
            getStyleClass().add("numeric");
        }
    }

    @Override
    protected void updateItem(@Nullable GridCell cell, boolean empty) {
        super.updateItem(cell, empty);
        GridCell shown = cell == null || empty ? GridCell.EMPTY : cell;
        Nodes.setVariant(this, "is-", shown.before().isPresent() ? "changed" : shown.style());
        setText(shown.before().isPresent() ? null : shown.text());
        setGraphic(shown.before().map(old -> change(old, shown)).orElse(null));
        setAccessibleText(shown.before()
                .map(old -> old.text() + " changed to " + shown.text())
                .orElse(null));
    }

    private static Node change(GridCell old, GridCell now) {
        HBox change = new HBox(
                Nodes.label(old.text(), "old-value", "is-" + old.style()),
                Nodes.label("→", "muted"),
                Nodes.label(now.text(), "new-value", "is-" + now.style()));
        change.getStyleClass().add("change");
        return change;
    }
}

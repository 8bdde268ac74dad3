package cdclab.ui.grid;

import cdclab.ui.grid.ColumnWidths.Slot;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.layout.Region;

/** The cells of one line of a grid, as far as their columns are in sight. */
final class GridRowView extends Region {
    private static final PseudoClass MARKED = PseudoClass.getPseudoClass("marked");
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");

    GridRowView(String style) {
        getStyleClass().add(style);
        setManaged(false);
    }

    void light(boolean marked, boolean selected) {
        if (marked != getPseudoClassStates().contains(MARKED)
                || selected != getPseudoClassStates().contains(SELECTED)) {
            pseudoClassStateChanged(MARKED, marked);
            pseudoClassStateChanged(SELECTED, selected);
            applyCss();
        }
    }

    void show(List<Slot> slots, IntFunction<GridCell> cellOfColumn) {
        if (getChildren().size() < slots.size()) {
            getChildren()
                    .addAll(Stream.generate(GridCellView::new)
                            .limit(slots.size() - getChildren().size())
                            .toList());
            applyCss();
        }
        for (int i = 0; i < getChildren().size(); i++) {
            GridCellView view = (GridCellView) getChildren().get(i);
            view.setVisible(i < slots.size());
            if (i < slots.size()) {
                Slot slot = slots.get(i);
                view.resizeRelocate(slot.x(), 0, slot.width(), getHeight());
                view.show(cellOfColumn.apply(slot.column()), slot.isNumeric());
            }
        }
    }
}

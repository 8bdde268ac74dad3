package cdclab.ui.stage;

import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Table;
import cdclab.lab.view.Trends;
import cdclab.lab.view.Words;
import cdclab.ui.common.Nodes;
import cdclab.ui.grid.Grid;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A table's name, a line about it, and its rows. */
class TablePanel extends VBox {
    final Grid grid = new Grid();

    private final Label title = Nodes.label("", "heading");
    private final Label summary = Nodes.label("", "summary");

    TablePanel() {
        getStyleClass().add("table-panel");
        grid.setMinHeight(0);

        setVgrow(grid, Priority.ALWAYS);
        getChildren().addAll(title, summary, grid);
        summary.setTooltip(Nodes.tooltip(""));
        summary.getTooltip().textProperty().bind(summary.textProperty());
    }

    void describe(String name, List<String> facts) {
        title.setText(name);
        summary.setText(String.join(" · ", facts));
    }

    /** Rows and reserved pages, as {@code sp_spaceused} gives them. */
    static List<String> sizeOf(Database database, Table table) {
        return new ArrayList<>(List.of(
                Words.count(database.tree(table.base()).rowCount(), "row"),
                Words.bytes(Trends.TableSize.of(database, table).reservedBytes())));
    }
}

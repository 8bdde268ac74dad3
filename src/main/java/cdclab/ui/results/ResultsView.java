package cdclab.ui.results;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.view.Words;
import cdclab.ui.common.Nodes;
import cdclab.ui.grid.Grid;
import cdclab.ui.grid.GridContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A grid for each result set, one above the other; of many, one at a time. */
public final class ResultsView extends VBox {
    private static final int MOST_STACKED = 3;
    private static final int MOST_RESULTS = 1_000;
    private static final long MOST_VALUES = 10_000_000;

    private final List<Output.Rows> results = new ArrayList<>();
    private final Label hint = Nodes.paragraph("", "hint");
    private final Label omission = Nodes.paragraph("", "hint");
    private final Spinner<Integer> chosen = new Spinner<>(1, Integer.MAX_VALUE, 1);
    private final Label total = Nodes.label("", "muted");
    private final HBox chooser = new HBox(8, new Label("Result set"), chosen, total);
    private final SplitPane grids = new SplitPane();

    private long valuesKept;
    private long resultsLeftOut;

    public ResultsView() {
        setId("results");
        omission.setId("resultsLeftOut");
        getStyleClass().add("pane-body");
        chooser.setAlignment(Pos.CENTER_LEFT);
        chosen.setPrefWidth(110);
        chosen.valueProperty()
                .addListener((property, old, number) ->
                        chosen.getValueFactory().setValue(Math.max(1, Math.min(number, results.size()))));
        chosen.valueProperty().addListener((property, old, number) -> show());
        grids.setOrientation(Orientation.VERTICAL);
        setVgrow(grids, Priority.ALWAYS);
        getChildren().addAll(hint, omission, chooser, grids);
        clear();
    }

    public boolean isEmpty() {
        return results.isEmpty();
    }

    public boolean hasEmptyResult() {
        return results.stream().anyMatch(result -> result.rows().isEmpty());
    }

    public void clear() {
        results.clear();
        valuesKept = 0;
        resultsLeftOut = 0;
        Nodes.setShown(omission, false);
        chosen.getValueFactory().setValue(1);
        setHint(Optional.empty());
        show();
    }

    /** An endless loop of queries must not take the memory that the lab needs. */
    public void add(List<Output> output) {
        int earlier = results.size();
        for (Output piece : output) {
            if (piece instanceof Output.Rows result && results.size() < MOST_RESULTS && valuesKept < MOST_VALUES) {
                results.add(result);
                valuesKept += (long) result.rows().size() * result.columns().size();
            } else if (piece instanceof Output.Rows) {
                resultsLeftOut++;
            }
        }
        if (results.size() > earlier) {
            show();
        }
        if (resultsLeftOut > 0) {
            omission.setText("Not kept: " + Words.count(resultsLeftOut, "later result set")
                    + ". The window stops keeping them at " + Words.number(MOST_RESULTS) + " sets or "
                    + Words.number(MOST_VALUES) + " values; 'cdc-lab run' prints them all.");
            Nodes.setShown(omission, true);
        }
    }

    public void setHint(Optional<String> text) {
        hint.setText(text.orElse(""));
        Nodes.setShown(hint, text.isPresent());
    }

    private void show() {
        boolean many = results.size() > MOST_STACKED;
        Nodes.setShown(chooser, many);
        total.setText("of " + Words.number(results.size()));
        List<Output.Rows> shown =
                many ? List.of(results.get(Math.min(chosen.getValue(), results.size()) - 1)) : results;
        int count = Math.max(1, shown.size());
        while (grids.getItems().size() < count) {
            grids.getItems().add(new Grid());
        }
        grids.getItems().remove(count, grids.getItems().size());
        for (int i = 0; i < count; i++) {
            Grid grid = (Grid) grids.getItems().get(i);
            grid.setEmptyText(shown.isEmpty() ? "The rows of a SELECT appear here." : "No rows");
            grid.show(shown.isEmpty() ? GridContent.EMPTY : GridContent.of(shown.get(i)));
            grids.setDividerPosition(i, (i + 1.0) / count);
        }
    }
}

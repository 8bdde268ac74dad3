package cdclab.ui.history;

import cdclab.lab.History;
import cdclab.lab.HistoryEntry;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.view.Words;
import cdclab.ui.common.Nodes;
import cdclab.ui.session.Moment;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Every batch and lab command, typed or sent by a button. */
public final class HistoryView extends ListView<HistoryEntry> {
    private static final int MOST_LINES = 4;

    private @Nullable History shown;

    public HistoryView() {
        setId("history");
        getStyleClass().add("history");
        setCellFactory(list -> new EntryCell());
    }

    public void show(Moment moment) {
        History history = moment.state().history();
        if (history.equals(shown)) {
            return;
        }
        shown = history;
        // The connection shows on each batch, and the clock's own running would bury the rest.
        List<HistoryEntry> entries = history.entries().stream()
                .filter(entry -> !(entry.item() instanceof ScriptItem.CommandItem item
                        && (item.command() instanceof LabCommand.WaitUntil
                                || item.command() instanceof LabCommand.UseConnection)))
                .toList();
        if (!entries.equals(getItems())) {
            getItems().setAll(entries);
            scrollTo(entries.size() - 1);
        }
    }

    /** When and where, above the first lines of the text. */
    private static final class EntryCell extends ListCell<HistoryEntry> {
        private final Label heading = Nodes.label("", "summary");
        private final Label text = Nodes.label("", "history-text");
        private final VBox content = new VBox(1, heading, text);
        private final Tooltip whole = Nodes.tooltip("");

        EntryCell() {
            setPrefWidth(0);
            whole.getStyleClass().add("mono");
        }

        @Override
        protected void updateItem(@Nullable HistoryEntry entry, boolean empty) {
            super.updateItem(entry, empty);
            setGraphic(entry == null ? null : content);
            setTooltip(entry == null ? null : whole);
            if (entry != null) {
                boolean isSql = entry.item() instanceof ScriptItem.SqlItem;
                List<String> lines = entry.item()
                        .spelling()
                        .lines()
                        .filter(line -> !line.isBlank() && !line.equals("GO") && !line.startsWith("-- "))
                        .toList();
                heading.setText(Words.time(entry.startedAt()) + (isSql ? " · " + entry.connection() : ""));
                text.setText(String.join("\n", lines.subList(0, Math.min(lines.size(), MOST_LINES)))
                        + (lines.size() > MOST_LINES ? " …" : ""));
                whole.setText(String.join("\n", lines.subList(0, Math.min(lines.size(), 10 * MOST_LINES))));
            }
        }
    }
}

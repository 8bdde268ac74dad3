package cdclab.ui.results;

import cdclab.engine.sql.runtime.Output;
import cdclab.ui.common.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import org.jspecify.annotations.Nullable;

/**
 * Row counts, PRINTs and errors, with the lab's help under those that mislead. A click on an error goes to its line. Of a flood,
 * it shows the start, the end and the first errors, and says what it left out.
 */
public final class MessagesView extends ListView<MessagesView.Line> {

    private final IntConsumer goToLine;

    /** It is shown when the run ends. */
    private MessageFlood flood = new MessageFlood();

    private boolean hasErrors;

    /**
     * One message. Only an error has a script line to go to.
     *
     * @param details those of an internal fault
     */
    public record Line(String text, Tone tone, OptionalInt scriptLine, Optional<String> details) {
        Line(String text, Tone tone) {
            this(text, tone, OptionalInt.empty(), Optional.empty());
        }
    }

    /** What kind of message a line is. */
    public enum Tone {
        PLAIN,
        ERROR,
        HELP
    }

    public MessagesView(IntConsumer goToLine) {
        this.goToLine = goToLine;
        setId("messages");
        getStyleClass().add("messages");
        setPlaceholder(Nodes.label("Messages and errors appear here.", "empty-text"));
        setCellFactory(list -> new LineCell());
    }

    public boolean hasErrors() {
        return hasErrors;
    }

    public void clear() {
        getItems().clear();
        flood = new MessageFlood();
        hasErrors = false;
    }

    public void add(List<Output> output) {
        List<Line> lines = new ArrayList<>();
        for (Output piece : output) {
            if (piece instanceof Output.Message message) {
                lines.add(new Line(message.text(), Tone.PLAIN));
            } else if (piece instanceof Output.Failure failure) {
                hasErrors = true;
                lines.add(new Line(
                        failure.heading() + "\n" + failure.text(),
                        Tone.ERROR,
                        OptionalInt.of(failure.exactLine()),
                        failure.details()));
                failure.help().ifPresent(help -> lines.add(new Line(help, Tone.HELP)));
            }
        }
        int fitting = Math.max(
                0, Math.min(lines.size(), MessageFlood.FIRST_LINES - getItems().size()));
        getItems().addAll(lines.subList(0, fitting));
        if (flood.isEmpty() && fitting < lines.size()) {
            getItems().add(new Line("More messages follow when the run ends.", Tone.HELP));
        }
        lines.subList(fitting, lines.size()).forEach(flood::add);
    }

    /** Says what SSMS says of a run that printed nothing, or was stopped. */
    public void finish(boolean completed) {
        if (!flood.isEmpty()) {
            getItems().remove(getItems().size() - 1);
            getItems().addAll(flood.lines());
            flood = new MessageFlood();
        }
        if (!completed || getItems().isEmpty()) {
            getItems()
                    .add(new Line(
                            completed ? "Commands completed successfully." : "Query was cancelled by user.",
                            Tone.PLAIN));
        }
        scrollTo(IntStream.range(0, getItems().size())
                .filter(index -> getItems().get(index).tone == Tone.ERROR)
                .findFirst()
                .orElse(getItems().size() - 1));
    }

    /** Wraps its text to the list's width. */
    private final class LineCell extends ListCell<Line> {
        LineCell() {
            setWrapText(true);
            setPrefWidth(0);
            setContentDisplay(ContentDisplay.RIGHT);
            setOnMouseClicked(
                    click -> Optional.ofNullable(getItem()).ifPresent(line -> line.scriptLine.ifPresent(goToLine)));
        }

        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setText(line == null ? null : line.text);
            setGraphic(
                    line == null ? null : line.details.map(LineCell::copyButton).orElse(null));
            Nodes.setVariant(this, "tone-", line == null ? "plain" : line.tone.name());
        }

        private static Node copyButton(String details) {
            Button button = new Button("Copy details");
            button.setOnAction(pressed -> Nodes.copy(details));
            return button;
        }
    }
}

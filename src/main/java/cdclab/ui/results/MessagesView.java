package cdclab.ui.results;

import cdclab.engine.sql.runtime.Output;
import cdclab.ui.common.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import org.jspecify.annotations.Nullable;

/** Row counts, PRINTs and errors, with the lab's help under those that mislead. A click on an error goes to its line. */
public final class MessagesView extends ListView<MessagesView.Line> {
    private final IntConsumer goToLine;

    /** One message. Only an error has a script line to go to. */
    public record Line(String text, Tone tone, OptionalInt scriptLine) {}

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
        return getItems().stream().anyMatch(line -> line.tone == Tone.ERROR);
    }

    public void add(List<Output> output) {
        List<Line> lines = new ArrayList<>();
        for (Output piece : output) {
            if (piece instanceof Output.Message message) {
                lines.add(new Line(message.text(), Tone.PLAIN, OptionalInt.empty()));
            } else if (piece instanceof Output.Failure failure) {
                lines.add(new Line(
                        failure.heading() + "\n" + failure.text(), Tone.ERROR, OptionalInt.of(failure.exactLine())));
                failure.help().ifPresent(help -> lines.add(new Line(help, Tone.HELP, OptionalInt.empty())));
            }
        }
        getItems().addAll(lines);
    }

    /** Says what SSMS says of a run that printed nothing, or was stopped. */
    public void finish(boolean completed) {
        if (!completed || getItems().isEmpty()) {
            getItems()
                    .add(new Line(
                            completed ? "Commands completed successfully." : "Query was cancelled by user.",
                            Tone.PLAIN,
                            OptionalInt.empty()));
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
            setOnMouseClicked(
                    click -> Optional.ofNullable(getItem()).ifPresent(line -> line.scriptLine.ifPresent(goToLine)));
        }

        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setText(line == null ? null : line.text);
            Nodes.setVariant(this, "tone-", line == null ? "none" : line.tone.name());
        }
    }
}

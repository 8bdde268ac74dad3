package cdclab.ui.editor;

import java.util.ArrayList;
import cdclab.ui.common.Background;
import cdclab.lab.view.ButtonScripts;
import java.util.function.Consumer;
import java.util.HashSet;
import javafx.scene.control.IndexRange;
import cdclab.lab.script.LabCommand;
import java.util.List;
import java.util.Map;
import cdclab.lab.timeline.Milestone;
import cdclab.engine.sql.runtime.Output;
import cdclab.lab.script.Piecewise;
import cdclab.lab.script.Prose;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptReader;
import java.util.Set;
import cdclab.lab.script.SqlcmdVariables;
import cdclab.ui.session.Work;
import cdclab.ui.session.Workspace;

/** Runs an editor's text in the lab: whole, or a piece at a time. */
final class ScriptRunner {
    private final Workspace workspace;
    private final RunListener listener;
    private final Background reading = new Background();

    ScriptRunner(Workspace workspace, RunListener listener) {
        this.workspace = workspace;
        this.listener = listener;
    }

    /** Runs the selection or, if there is none, everything. */
    void runAll(ConnectionTab tab) {
        if (workspace.busy().get()) {
            return;
        }
        IndexRange selection = tab.area.getSelection();
        IndexRange range = selection.getLength() > 0 ? selection : new IndexRange(0, tab.area.getLength());
        String script = tab.area.getText(range);
        String whole = tab.area.getText();
        Milestone before = workspace.whereabouts().get().present();
        run(tab, script, read(tab, script, range.getStart()), errors -> reading.compute(
                () -> Piecewise.mightMend(script, errors),
                mightMend -> {
                    if (mightMend && !workspace.busy().get()) {
                        listener.offerPieceByPiece(() -> runAgainInPieces(
                                tab, whole.equals(tab.area.getText()) ? range : new IndexRange(0, tab.area.getLength()), before));
                    }
                }));
    }

    /** Runs the statement at the caret, and moves to the next. */
    void runStatement(ConnectionTab tab) {
        if (workspace.busy().get()) {
            return;
        }
        Piecewise.at(tab.area.getText(), tab.area.getCaretPosition())
                .ifPresentOrElse(
                        piece -> {
                            tab.area.moveTo(piece.nextCaret());
                            tab.area.requestFollowCaret();
                            run(tab, piece.text(), piece.items(), errors -> {});
                        },
                        () -> workspace.say("There is no statement at or after the caret."));
    }

    /** What the failed run did is rewound first, or its tables would be in the way. */
    private void runAgainInPieces(ConnectionTab tab, IndexRange range, Milestone before) {
        String script = Prose.commentOut(tab.area.getText(range));
        tab.area.replaceText(range, script);
        tab.area.goToLine(tab.area.lineOf(range.getStart()));
        workspace.goTo(before);
        run(tab, script, Piecewise.split(read(tab, script, range.getStart())), errors -> {});
    }

    private static List<ScriptItem> read(ConnectionTab tab, String script, int offset) {
        return ScriptReader.read(script, tab.area.lineOf(offset), new SqlcmdVariables(Map.of()));
    }

    private void run(ConnectionTab tab, String script, List<ScriptItem> items, Consumer<Set<Integer>> errorReceiver) {
        tab.area.clearErrors();
        listener.started();
        Set<Integer> errorNumbers = new HashSet<>();
        List<ScriptItem> onConnection =
                new ArrayList<>(List.of(ButtonScripts.command(new LabCommand.UseConnection(tab.connection))));
        onConnection.addAll(items);
        workspace.submit(new Work(
                onConnection,
                output -> {
                    for (Output piece : output) {
                        if (piece instanceof Output.Failure failure) {
                            tab.area.markError(failure.exactLine());
                            errorNumbers.add(failure.number());
                        }
                    }
                    listener.received(output);
                },
                completed -> {
                    listener.finished(script, completed);
                    errorReceiver.accept(errorNumbers);
                }));
    }
}

package cdclab.ui;

import cdclab.lab.Sample;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.ScriptFiles;
import cdclab.lab.script.ScriptReader;
import cdclab.ui.common.Fxml;
import cdclab.ui.common.Nodes;
import cdclab.ui.common.Theme;
import cdclab.ui.compare.CompareView;
import cdclab.ui.editor.EditorsView;
import cdclab.ui.health.HealthView;
import cdclab.ui.history.HistoryView;
import cdclab.ui.objects.ObjectsView;
import cdclab.ui.session.Work;
import cdclab.ui.session.Workspace;
import cdclab.ui.stage.StageView;
import cdclab.ui.toolbar.ToolbarView;
import cdclab.ui.workload.WorkloadView;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Tab;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.stage.FileChooser;

/** Puts the panels together, and gives the menus their verbs. */
public final class MainView extends BorderPane {
    private final Workspace workspace;
    private final ToolbarView toolbar;
    private final EditorsView editors;
    private final ObjectsView objects;

    @FXML
    private HBox topBar;

    @FXML
    private Tab objectsTab;

    @FXML
    private Tab historyTab;

    @FXML
    private Tab healthTab;

    @FXML
    private StackPane stageCard;

    @FXML
    private StackPane editorCard;

    @FXML
    private StackPane detailsCard;

    public MainView(Workspace workspace) {
        this.workspace = workspace;
        Fxml.load(this);
        getStylesheets().add(Theme.stylesheet());
        DetailsView details = new DetailsView(workspace, this::goToLine);
        toolbar = new ToolbarView(workspace);
        editors = new EditorsView(workspace, details);
        objects = new ObjectsView(workspace);
        HBox.setHgrow(toolbar, Priority.ALWAYS);
        topBar.getChildren().add(toolbar);
        objectsTab.setContent(objects);
        LazyTab.fill(healthTab, () -> new HealthView(workspace), HealthView::show, workspace.moment());
        LazyTab.fill(historyTab, HistoryView::new, HistoryView::show, workspace.moment());
        stageCard.getChildren().add(new StageView(workspace));
        editorCard.getChildren().add(editors);
        detailsCard.getChildren().add(details);
        // A menu bar would take F10 for itself.
        addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.F10) {
                key.consume();
                (key.isShiftDown() ? (Runnable) this::nextTransaction : (Runnable) this::step).run();
            }
        });
    }

    /** Sets the sample up, with its first statement waiting in the editor. */
    public void openSample() {
        editors.setText(Sample.FIRST_STATEMENT);
        workspace.submit(
                new Work(ScriptReader.read(Sample.script()), output -> {}, completed -> workspace.say(Sample.WELCOME)));
    }

    /** Puts a script in the editor, without running it. */
    public void open(Path file) {
        try {
            editors.setText(ScriptFiles.read(file));
            workspace.say(file.getFileName() + " is in the editor. Press F5 to run it.");
        } catch (IOException unreadable) {
            Dialog<ButtonType> dialog = Nodes.dialog(this, "Cannot open " + file.getFileName());
            dialog.setContentText("Cannot read " + file + ": " + ScriptFiles.describe(unreadable) + ".");
            dialog.getDialogPane().getButtonTypes().add(ButtonType.OK);
            dialog.show();
        }
    }

    void focusEditor() {
        editors.focus();
    }

    private void goToLine(int line) {
        editors.goToLine(line);
    }

    @FXML
    void openScript() {
        FileChooser chooser = new FileChooser();
        chooser.getExtensionFilters()
                .addAll(
                        new FileChooser.ExtensionFilter("T-SQL scripts", "*.sql", "*.txt"),
                        new FileChooser.ExtensionFilter("All files", "*"));
        Optional.ofNullable(chooser.showOpenDialog(getScene().getWindow())).ifPresent(file -> open(file.toPath()));
    }

    @FXML
    void openFiveCosts() {
        editors.setText(Sample.script("five-costs"));
        workspace.say("This script measures what CDC costs on 200,000 rows. Press F5, and open Charts to watch.");
    }

    @FXML
    void quit() {
        getScene().getWindow().hide();
    }

    @FXML
    void undo() {
        editors.undo();
    }

    @FXML
    void redo() {
        editors.redo();
    }

    @FXML
    void find() {
        editors.find();
    }

    @FXML
    void toggleComment() {
        editors.toggleComment();
    }

    @FXML
    void run() {
        editors.run();
    }

    @FXML
    void stop() {
        editors.stop();
    }

    @FXML
    void newConnection() {
        editors.newConnection();
    }

    @FXML
    void step() {
        toolbar.step();
    }

    @FXML
    void nextTransaction() {
        toolbar.nextTransaction();
    }

    @FXML
    void scanAll() {
        toolbar.scanAll();
    }

    @FXML
    void checkpoint() {
        toolbar.checkpoint();
    }

    @FXML
    void cleanup() {
        toolbar.cleanup();
    }

    @FXML
    void enableCdc() {
        objects.enableCdc();
    }

    @FXML
    void workload() {
        WorkloadView.ask(this, workspace);
    }

    @FXML
    void compare() {
        CompareView.open(this, workspace);
    }

    @FXML
    void crash() {
        workspace.press(new LabCommand.Crash());
    }
}

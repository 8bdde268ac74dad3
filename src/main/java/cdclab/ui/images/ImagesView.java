package cdclab.ui.images;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.log.Lsn;
import cdclab.lab.view.ChangeList.Change;
import cdclab.lab.view.ChangeList.Mode;
import cdclab.ui.common.Fxml;
import cdclab.ui.common.Nodes;
import cdclab.ui.grid.Grid;
import cdclab.ui.grid.GridContent;
import cdclab.ui.images.ImagesViewModel.Listing;
import cdclab.ui.session.Workspace;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** The grid of changes, with the selected one's mask decoded under it. */
public final class ImagesView extends VBox {
    private final Workspace workspace;
    private final ImagesViewModel model;

    @FXML
    private ToggleGroup modes;

    @FXML
    private ToggleButton netChanges;

    @FXML
    private ChoiceBox<String> instances;

    @FXML
    private TextField filter;

    @FXML
    private Grid grid;

    @FXML
    private MaskStrip mask;

    public ImagesView(Workspace workspace) {
        this.workspace = workspace;
        Fxml.load(this);
        model = new ImagesViewModel(workspace);
        Nodes.keepOneSelected(modes);
        modes.selectedToggleProperty()
                .addListener((property, old, toggle) -> Optional.ofNullable(modes.getSelectedToggle())
                        .ifPresent(chosen -> model.mode.set(Mode.valueOf((String) chosen.getUserData()))));
        model.mode.addListener((property, old, mode) -> modes.getToggles().stream()
                .filter(toggle -> mode.name().equals(toggle.getUserData()))
                .forEach(modes::selectToggle));
        model.filter.bind(filter.textProperty());
        instances.setOnAction(chosen -> workspace.subject().instances().stream()
                .filter(instance -> instance.name().equals(instances.getValue()))
                .forEach(instance -> workspace.chosenChangeTable().set(instance.changeTableId())));
        grid.getSelectionModel().selectedIndexProperty().addListener((property, old, row) -> showSelected());
        grid.setOnMouseClicked(click -> followSelected());
        grid.setOnKeyReleased(key -> followSelected());
        model.shown().subscribe(this::show);
    }

    /** Nothing is listed while the view is out of sight. */
    public BooleanProperty inView() {
        return model.isInView;
    }

    private void show(Optional<Listing> listing) {
        List<String> names = workspace.subject().instances().stream()
                .map(CaptureInstance::name)
                .toList();
        if (!instances.getItems().equals(names)) {
            instances.getItems().setAll(names);
        }
        instances.setValue(workspace.chosenInstance().map(CaptureInstance::name).orElse(null));
        Nodes.setShown(instances, names.size() > 1);
        netChanges.setDisable(workspace
                .chosenInstance()
                .filter(CaptureInstance::supportsNetChanges)
                .isEmpty());
        grid.setEmptyText(
                listing.isEmpty()
                        ? "The table on the stage is not tracked."
                        : filter.getText().isBlank() ? "No changes" : "No change holds that text.");
        grid.show(listing.map(Listing::content).orElse(GridContent.EMPTY));
        int last = grid.content().rowCount() - 1;
        grid.getSelectionModel().clearAndSelect(last);
        grid.reveal(last);
        showSelected();
    }

    private Optional<Change> selected() {
        int row = grid.getSelectionModel().getSelectedIndex();
        return model.shown()
                .get()
                .map(Listing::changes)
                .filter(changes -> row >= 0 && row < changes.size())
                .map(changes -> changes.get(row));
    }

    private void showSelected() {
        Optional<Change> change = selected();
        Nodes.setShown(mask, change.isPresent());
        workspace
                .selectedCommit()
                .set(change.map(found ->
                        Lsn.of(model.shown().get().orElseThrow().list().table().startLsnOf(found.after()))));
        change.ifPresent(found -> mask.show(model.shown().get().orElseThrow(), found));
    }

    /** Lights up the change's log record and source row. */
    private void followSelected() {
        selected()
                .ifPresent(change -> workspace
                        .selectedRecord()
                        .set(Optional.of(Lsn.of(
                                model.shown().get().orElseThrow().list().table().sequenceOf(change.after())))));
    }
}

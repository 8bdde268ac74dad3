package cdclab.ui.records;

import cdclab.engine.log.LogRecord;
import cdclab.engine.log.TransactionLog;
import cdclab.lab.view.RecordWords;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Words;
import cdclab.ui.grid.Grid;
import cdclab.ui.grid.GridCell;
import cdclab.ui.grid.GridContent;
import cdclab.ui.grid.GridContent.GridColumn;
import cdclab.ui.session.Moment;
import cdclab.ui.session.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Every record of the active log, with the followed one taken apart under it. */
public final class RecordsView extends VBox {
    private final Workspace workspace;
    private final Grid grid = new Grid();
    private final AnatomyView anatomy = new AnatomyView();
    private boolean isShowing;

    public RecordsView(Workspace workspace) {
        this.workspace = workspace;
        getStyleClass().add("pane-body");
        grid.setId("records");
        grid.setEmptyText("The log is empty.");
        setVgrow(grid, Priority.ALWAYS);
        getChildren().addAll(grid, anatomy);
        grid.getSelectionModel().selectedIndexProperty().addListener((property, old, row) -> {
            if (!isShowing && row.intValue() >= 0) {
                Subject subject = workspace.subject();
                workspace
                        .selectedRecord()
                        .set(subject.record(subject.log().start() + row.intValue())
                                .map(LogRecord::lsn));
            }
        });
    }

    public void show(Moment moment) {
        Subject subject = moment.subject();
        TransactionLog log = subject.log();
        IntFunction<LogRecord> at = row -> log.get(log.start() + row);
        isShowing = true;
        grid.show(GridContent.of(
                log.end() - log.start(),
                List.of(
                        new GridColumn(
                                "LSN",
                                false,
                                row -> GridCell.styled(at.apply(row).lsn().toString(), "quiet")),
                        GridColumn.ofText(
                                "Operation", row -> at.apply(row).operation().name()),
                        GridColumn.ofText(
                                "Trans.",
                                row -> at.apply(row).transactionId() == 0
                                        ? ""
                                        : Words.transaction(at.apply(row).transactionId())),
                        GridColumn.ofNumbers("Bytes", row -> at.apply(row).length()),
                        GridColumn.ofText("About", row -> RecordWords.about(subject, at.apply(row))),
                        GridColumn.ofText(
                                "Flag",
                                row -> at.apply(row).role().isReplicated()
                                        ? "REPLICATE"
                                        : at.apply(row).role().isCompensation() ? "COMPENSATION" : ""),
                        GridColumn.ofText(
                                "Context",
                                row -> at.apply(row).header().pageKind().name()),
                        GridColumn.ofText("Target", row -> RecordWords.target(subject, at.apply(row))))));
        Optional<LogRecord> followed = workspace.selectedRecord().get().flatMap(subject::record);
        int row =
                followed.map(record -> (int) (record.position() - log.start())).orElse(-1);
        if (row < 0) {
            grid.getSelectionModel().clearSelection();
        } else {
            grid.getSelectionModel().clearAndSelect(row);
        }
        isShowing = false;
        anatomy.show(followed);
        layout();
        grid.reveal(row < 0 ? grid.content().rowCount() - 1 : row);
    }
}

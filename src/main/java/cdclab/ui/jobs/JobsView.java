package cdclab.ui.jobs;

import cdclab.engine.agent.Job;
import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.cdc.CleanupJob;
import cdclab.engine.cdc.DatabaseCapture;
import cdclab.lab.Peek;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Words;
import cdclab.ui.common.Background;
import cdclab.ui.common.Fxml;
import cdclab.ui.common.Nodes;
import cdclab.ui.grid.Grid;
import cdclab.ui.grid.GridContent;
import cdclab.ui.session.Moment;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** The watched database's two jobs. Scans and errors are read from the very views that a DBA would query. */
public final class JobsView extends VBox {
    private static final String SCANS = """
            SELECT session_id AS Scan, CONVERT(char(8), end_time, 108) AS Ended, tran_count AS Transactions, command_count AS Changes,
                   log_record_count AS [Log records], latency AS [Latency (s)], empty_scan_count AS [Empty scans], error_count AS Errors
            FROM sys.dm_cdc_log_scan_sessions WHERE session_id > 0 ORDER BY session_id DESC""";
    private static final String ERRORS = """
            SELECT session_id AS Scan, CONVERT(char(8), entry_time, 108) AS Time, error_number AS Error, error_message AS Message
            FROM sys.dm_cdc_errors ORDER BY entry_time DESC""";

    private final Background reading = new Background();

    @FXML
    private Label captureState;

    @FXML
    private Label captureSettings;

    @FXML
    private Label cleanupState;

    @FXML
    private Label cleanupSettings;

    @FXML
    private ToggleGroup lists;

    @FXML
    private ToggleButton errors;

    @FXML
    private Grid grid;

    private Optional<Moment> shown = Optional.empty();

    public JobsView() {
        Fxml.load(this);
        Nodes.keepOneSelected(lists);
        errors.selectedProperty().addListener((property, old, selected) -> shown.ifPresent(this::show));
    }

    public void show(Moment moment) {
        shown = Optional.of(moment);
        Subject subject = moment.subject();
        Optional<CaptureJob> capture = subject.capture().flatMap(DatabaseCapture::captureJob);
        Optional<CleanupJob> cleanup = subject.capture().flatMap(DatabaseCapture::cleanupJob);
        captureState.setText(stateOf(capture, subject, "poll"));
        cleanupState.setText(stateOf(cleanup, subject, "run"));
        captureSettings.setText(capture.map(CaptureJob::settings)
                .map(settings -> (settings.continuous() ? "Every " + settings.pollingSeconds() + " s: " : "Once: ")
                        + "up to " + Words.count(settings.maxScans(), "scan") + " of "
                        + Words.count(settings.maxTransactions(), "transaction"))
                .orElse(""));
        cleanupSettings.setText(cleanup.map(CleanupJob::settings)
                .map(settings -> "Keeps " + Words.minutes(settings.retentionMinutes()) + "; deletes "
                        + Words.number(settings.threshold()) + " at a time")
                .orElse(""));
        boolean showsErrors = errors.isSelected();
        reading.compute(
                () -> Stream.of(SCANS, ERRORS)
                        .map(query -> Peek.rows(moment.state().server(), subject.database(), query))
                        .toList(),
                results -> {
                    int errorCount =
                            results.get(1).map(found -> found.rows().size()).orElse(0);
                    errors.setText(errorCount == 0 ? "Errors" : "Errors (" + errorCount + ")");
                    grid.setEmptyText(
                            showsErrors
                                    ? "No errors. A stopped job is not one."
                                    : "No scan has run since the server started.");
                    grid.show(results.get(showsErrors ? 1 : 0)
                            .map(GridContent::of)
                            .orElse(GridContent.EMPTY));
                });
    }

    private static String stateOf(Optional<? extends CdcJob> found, Subject subject, String occasion) {
        if (found.isEmpty()) {
            return "Does not exist";
        }
        CdcJob job = found.get();
        if (job.dueAt() == Job.NEVER) {
            return subject.server().cdc().agent().isRunning() ? "Stopped" : "Stopped, as SQL Agent is";
        }
        if (job instanceof CaptureJob capture && capture.isRetrying()) {
            return "Last try failed"
                    + subject.capture()
                            .flatMap(DatabaseCapture::jobFailure)
                            .map(error -> " (" + error.error().number() + ")")
                            .orElse("")
                    + " · retries " + Words.dayAndTime(job.dueAt());
        }
        return (job.identity().isRunning() ? "Running" : "Idle") + " · next " + occasion + " "
                + Words.dayAndTime(job.dueAt());
    }
}

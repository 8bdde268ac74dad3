package cdclab.engine.system.cdc;

import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CaptureSettings;
import cdclab.engine.cdc.Cdc;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.cdc.CleanupJob;
import cdclab.engine.cdc.CleanupSettings;
import cdclab.engine.cdc.DatabaseCapture;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.runtime.ServerState;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Puts a job back as it was, when the transaction that added, changed or dropped it is rolled back.
 *
 * @param settings of the one kind or the other; empty if there was no such job
 */
record JobUndoing(int databaseId, String type, Optional<Record> settings, boolean wasRunning)
        implements Consumer<ServerState> {
    /** To be called before the change. */
    static void note(Call call, String type) {
        Optional<CdcJob> job = find(call.server().cdc().of(call.database()), type);
        call.session()
                .transaction()
                .onRollback(new JobUndoing(
                        call.database().id(),
                        type,
                        job.map(found -> found instanceof CaptureJob capture
                                ? capture.settings()
                                : ((CleanupJob) found).settings()),
                        job.filter(found -> found.identity().isRunning()).isPresent()));
    }

    @Override
    public void accept(ServerState server) {
        server.storage()
                .find(databaseId)
                .flatMap(server.cdc()::find)
                .ifPresent(capture -> restore(server.cdc(), capture));
    }

    private void restore(Cdc cdc, DatabaseCapture capture) {
        Record wanted = settings.orElse(null);
        if (wanted instanceof CaptureSettings old && capture.captureJob().isEmpty()) {
            CaptureJob added = cdc.addCaptureJob(capture.database(), old);
            if (wasRunning && cdc.agent().isRunning()) {
                added.start();
            }
        } else if (wanted instanceof CaptureSettings old) {
            capture.captureJob().orElseThrow().setSettings(old);
        } else if (wanted instanceof CleanupSettings old) {
            capture.cleanupJob()
                    .orElseGet(() -> cdc.addCleanupJob(capture.database(), old))
                    .setSettings(old);
        } else {
            find(capture, type).ifPresent(capture::drop);
        }
    }

    private static Optional<CdcJob> find(DatabaseCapture capture, String type) {
        return capture.jobs().stream().filter(job -> job.type().equals(type)).findFirst();
    }
}

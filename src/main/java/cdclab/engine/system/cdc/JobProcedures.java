package cdclab.engine.system.cdc;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.cdc.CdcErrors;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.cdc.DatabaseCapture;
import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Signature;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Starting and stopping the two jobs. */
public final class JobProcedures {
    private static final String AGENT_STOPPED =
            "SQLServerAgent is not currently running so it cannot be notified of this action.";

    private JobProcedures() {}

    public static List<Builtin> all() {
        return List.of(
                ofOneJob("sys.sp_cdc_start_job", "Starts the capture or the cleanup job, without waiting for its work.")
                        .runs(call -> start(call, jobOf(call))),
                ofOneJob("sys.sp_cdc_stop_job", "Stops the capture or the cleanup job.")
                        .runs(call -> ask(call, jobOf(call), CdcJob::stop, "stopped")));
    }

    static void start(Call call, CdcJob job) {
        ask(call, job, CdcJob::start, "started");
    }

    private static Signature ofOneJob(String name, String description) {
        return named(name).describedAs(description).optional("@job_type", SqlType.nvarchar(20), Value.of("capture"));
    }

    private static void ask(Call call, CdcJob job, Consumer<CdcJob> request, String done) {
        if (!call.server().cdc().agent().isRunning()) {
            call.context().print(AGENT_STOPPED);
            return;
        }
        try {
            request.accept(job);
            call.context().print("Job '" + job.identity().name() + "' " + done + " successfully.");
        } catch (SqlException refused) {
            // Agent's refusal goes straight to the client: no CATCH sees it.
            call.context().report(refused);
        }
    }

    private static CdcJob jobOf(Call call) {
        new CdcCatalog(call.database()).requireEnabled();
        String type = Collation.key(call.text("@job_type").orElse("").strip());
        DatabaseCapture capture = call.server().cdc().of(call.database());
        Optional<? extends CdcJob> job = switch (type) {
            case "capture" -> capture.captureJob();
            case "cleanup" -> capture.cleanupJob();
            default -> throw CdcErrors.BAD_JOB_TYPE.raise(type);
        };
        return job.orElseThrow(() -> CdcErrors.NO_SUCH_JOB.raise(type));
    }
}

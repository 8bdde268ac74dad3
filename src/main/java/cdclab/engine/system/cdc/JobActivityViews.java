package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.DATETIME;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.agent.Job;
import cdclab.engine.agent.SqlAgent;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import java.util.List;

/** What {@code msdb} tells of the jobs' present or latest runs. */
final class JobActivityViews {
    private JobActivityViews() {}

    private record Activity(Call call, CdcJob job) {}

    static List<Builtin> all() {
        return List.of(
                named("msdb.dbo.sysjobactivity")
                        .describedAs("When each job last started and stopped.")
                        .over(
                                call -> call.server().cdc().jobs().stream()
                                        .map(job -> new Activity(call, job))
                                        .toList(),
                                activityShape()),
                named("msdb.dbo.syssessions")
                        .describedAs("The session of SQL Agent that sysjobactivity refers to.")
                        .over(
                                call -> List.of(call.server().cdc().agent()),
                                new Shape<SqlAgent>()
                                        .constant("session_id", INT, 1)
                                        .time("agent_start_date", SqlAgent::startedAt)));
    }

    private static Shape<Activity> activityShape() {
        return new Shape<Activity>()
                .including(latestRun(), Activity::job)
                .column("job_history_id", INT, row -> JobHistoryViews.latestOutcomeId(row.call, row.job))
                .column("next_scheduled_run_date", DATETIME, row -> moment(row.job.nextScheduledAt()));
    }

    private static Shape<CdcJob> latestRun() {
        return new Shape<CdcJob>()
                .constant("session_id", INT, 1)
                .including(JobColumns.jobId(), job -> job)
                .column(
                        "run_requested_date",
                        DATETIME,
                        job -> moment(job.identity().startedAt()))
                .column(
                        "start_execution_date",
                        DATETIME,
                        job -> moment(job.identity().startedAt()))
                .column(
                        "last_executed_step_id",
                        INT,
                        job -> job.identity().startedAt() == Job.NEVER
                                ? Value.NULL
                                : Value.of(
                                        job.identity().isRunning()
                                                ? 1
                                                : JobTemplate.of(job).steps().size()))
                .column(
                        "last_executed_step_date",
                        DATETIME,
                        job -> moment(job.identity().startedAt()))
                .column(
                        "stop_execution_date",
                        DATETIME,
                        job -> moment(job.identity().stoppedAt()));
    }

    private static Value moment(long time) {
        return time == Job.NEVER ? Value.NULL : Value.moment(Ticks.roundToDatetime(time));
    }
}

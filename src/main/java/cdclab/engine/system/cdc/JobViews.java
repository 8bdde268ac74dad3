package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.DATETIME;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.core.SqlType.TINYINT;
import static cdclab.engine.core.SqlType.UNIQUEIDENTIFIER;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.agent.Job;
import cdclab.engine.agent.SqlAgent;
import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.cdc.CleanupJob;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The tables of {@code msdb} that describe the jobs. */
public final class JobViews {
    private static final Value ZERO = Value.of(0);
    private static final Value ONE = Value.of(1);
    private static final int EXECUTING = 1;
    private static final int BETWEEN_RETRIES = 3;
    private static final int IDLE = 4;

    private JobViews() {}

    /** One step of one job. */
    private record JobStep(CdcJob job, int id, JobTemplate.Step step) {}

    private record Activity(Call call, CdcJob job) {}

    public static List<Builtin> all() {
        Shape<CdcJob> cdcJobs = new Shape<CdcJob>()
                .number("database_id", INT, job -> job.database().id())
                .text("job_type", SqlType.nvarchar(20), CdcJob::type)
                .including(jobId(), job -> job)
                .including(settings(), job -> job);
        return List.of(
                named("msdb.dbo.cdc_jobs")
                        .describedAs("The settings of every capture and cleanup job.")
                        .over(call -> jobTable(call, "cdc_jobs"), cdcJobs),
                named("msdb.dbo.cdc_jobs_view")
                        .describedAs("The same rows as cdc_jobs.")
                        .over(call -> jobTable(call, "cdc_jobs_view"), cdcJobs),
                named("msdb.dbo.sysjobs")
                        .describedAs("SQL Agent's jobs. Enabled does not mean running.")
                        .over(JobViews::jobs, sysjobs()),
                named("msdb.dbo.sysjobs_view")
                        .describedAs("The same rows as sysjobs.")
                        .over(JobViews::jobs, sysjobs()),
                named("msdb.dbo.sysjobactivity")
                        .describedAs("When each job last started and stopped.")
                        .over(
                                call -> jobs(call).stream()
                                        .map(job -> new Activity(call, job))
                                        .toList(),
                                activityShape()),
                named("msdb.dbo.syssessions")
                        .describedAs("The session of SQL Agent that sysjobactivity refers to.")
                        .over(
                                call -> List.of(call.server().cdc().agent()),
                                new Shape<SqlAgent>()
                                        .constant("session_id", INT, ONE)
                                        .time("agent_start_date", SqlAgent::startedAt)),
                named("msdb.dbo.sysjobsteps").describedAs("What each job runs.").over(JobViews::steps, stepShape()),
                named("msdb.dbo.sysschedules")
                        .describedAs("When the jobs start by themselves.")
                        .over(JobViews::jobs, schedules()),
                named("msdb.dbo.sysjobschedules")
                        .describedAs("Which job has which schedule, and its next run.")
                        .over(
                                JobViews::jobs,
                                scheduleId()
                                        .including(jobId(), job -> job)
                                        .including(dateAndTime("next_run"), CdcJob::nextScheduledAt)),
                named("msdb.dbo.syscategories")
                        .describedAs("The categories of the jobs.")
                        .over(
                                call -> List.of(JobTemplate.CAPTURE, JobTemplate.CLEANUP),
                                new Shape<JobTemplate>()
                                        .number("category_id", INT, JobTemplate::categoryId)
                                        .constant("category_class", INT, ONE)
                                        .constant("category_type", TINYINT, ONE)
                                        .name("name", JobTemplate::category)));
    }

    /** The other job's settings show as 0. */
    static Shape<CdcJob> settings() {
        return new Shape<CdcJob>()
                .number(
                        "maxtrans",
                        INT,
                        job -> job instanceof CaptureJob capture
                                ? capture.settings().maxTransactions()
                                : 0)
                .number(
                        "maxscans",
                        INT,
                        job -> job instanceof CaptureJob capture
                                ? capture.settings().maxScans()
                                : 0)
                .flag(
                        "continuous",
                        job -> job instanceof CaptureJob capture
                                && capture.settings().continuous())
                .number(
                        "pollinginterval",
                        BIGINT,
                        job -> job instanceof CaptureJob capture
                                ? capture.settings().pollingSeconds()
                                : 0)
                .number(
                        "retention",
                        BIGINT,
                        job -> job instanceof CleanupJob cleanup
                                ? cleanup.settings().retentionMinutes()
                                : 0)
                .number(
                        "threshold",
                        BIGINT,
                        job -> job instanceof CleanupJob cleanup
                                ? cleanup.settings().threshold()
                                : 0);
    }

    static Shape<CdcJob> help() {
        return jobId().including(heading(), job -> job)
                .name("category", job -> JobTemplate.of(job).category())
                .constant("owner", SYSNAME, Value.of("sa"))
                .including(dateAndTime("last_run"), job -> job.identity().startedAt())
                .including(dateAndTime("next_run"), CdcJob::nextScheduledAt)
                .number("current_execution_status", INT, JobViews::statusOf);
    }

    /** Status 0 asks for every job that is not idle. */
    static boolean hasStatus(CdcJob job, int status) {
        return status == 0 ? statusOf(job) != IDLE : statusOf(job) == status;
    }

    private static int statusOf(CdcJob job) {
        if (!job.identity().isRunning()) {
            return IDLE;
        }
        return job instanceof CaptureJob capture && capture.isRetrying() ? BETWEEN_RETRIES : EXECUTING;
    }

    private static List<CdcJob> jobs(Call call) {
        return call.server().cdc().jobs();
    }

    private static List<CdcJob> jobTable(Call call, String name) {
        if (!call.server().cdc().hasJobTable()) {
            throw SqlError.INVALID_OBJECT
                    .raise("msdb.dbo." + name)
                    .explained("It is created with the server's first CDC job, by the first sys.sp_cdc_enable_table.");
        }
        return jobs(call);
    }

    static Shape<CdcJob> jobId() {
        return new Shape<CdcJob>()
                .column("job_id", UNIQUEIDENTIFIER, job -> job.identity().id());
    }

    private static Shape<CdcJob> scheduleId() {
        return new Shape<CdcJob>()
                .number("schedule_id", INT, job -> 2L * job.database().id() + (job instanceof CaptureJob ? 0 : 1));
    }

    private static Shape<CdcJob> heading() {
        return new Shape<CdcJob>()
                .name("name", job -> job.identity().name())
                .number("enabled", TINYINT, job -> job.identity().isEnabled() ? 1 : 0)
                .text(
                        "description",
                        SqlType.nvarchar(512),
                        job -> JobTemplate.of(job).description())
                .constant("start_step_id", INT, ONE);
    }

    private static Shape<CdcJob> history() {
        return new Shape<CdcJob>()
                .time("date_created", job -> job.identity().createdAt())
                .time("date_modified", job -> job.identity().createdAt())
                .constant("version_number", INT, ONE);
    }

    private static Shape<CdcJob> sysjobs() {
        Shape<CdcJob> shape = jobId().constant("originating_server_id", INT, ZERO)
                .including(heading(), job -> job)
                .number("category_id", INT, job -> JobTemplate.of(job).categoryId())
                .constant("owner_sid", SqlType.varbinary(85), Value.of(new byte[] {1}))
                .constant("notify_level_eventlog", INT, Value.of(2));
        Stream.of(
                        "notify_level_email",
                        "notify_level_netsend",
                        "notify_level_page",
                        "notify_email_operator_id",
                        "notify_netsend_operator_id",
                        "notify_page_operator_id",
                        "delete_level")
                .forEach(name -> shape.constant(name, INT, ZERO));
        return shape.including(history(), job -> job);
    }

    private static Shape<Activity> activityShape() {
        return new Shape<Activity>()
                .including(latestRun(), Activity::job)
                .column("job_history_id", INT, row -> JobHistoryViews.latestOutcomeId(row.call, row.job))
                .column("next_scheduled_run_date", DATETIME, row -> moment(row.job.nextScheduledAt()));
    }

    private static Shape<CdcJob> latestRun() {
        return new Shape<CdcJob>()
                .constant("session_id", INT, ONE)
                .including(jobId(), job -> job)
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

    private static List<JobStep> steps(Call call) {
        List<JobStep> rows = new ArrayList<>();
        for (CdcJob job : jobs(call)) {
            int id = 0;
            for (JobTemplate.Step step : JobTemplate.of(job).steps()) {
                rows.add(new JobStep(job, ++id, step));
            }
        }
        return rows;
    }

    private static Shape<JobStep> stepShape() {
        return new Shape<JobStep>()
                .including(jobId(), JobStep::job)
                .number("step_id", INT, JobStep::id)
                .name("step_name", row -> row.step.name())
                .constant("subsystem", SqlType.nvarchar(40), Value.of("TSQL"))
                .text("command", SqlType.NVARCHAR_MAX, row -> row.step.command())
                .name("database_name", row -> row.job.database().name())
                .constant("retry_attempts", INT, Value.of(CaptureJob.RETRIES))
                .constant("retry_interval", INT, ONE);
    }

    private static Shape<CdcJob> schedules() {
        return scheduleId()
                .name("name", job -> "CDC " + job.type() + " agent schedule.")
                .constant("enabled", INT, ONE)
                .number("freq_type", INT, job -> JobTemplate.of(job).frequencyType())
                .number("freq_interval", INT, job -> job instanceof CleanupJob ? 1 : 0)
                .number(
                        "active_start_time",
                        INT,
                        job -> job instanceof CleanupJob ? asDigits(CleanupJob.TIME_OF_DAY, "HHmmss") : 0)
                .including(history(), job -> job);
    }

    static Shape<Long> dateAndTime(String prefix) {
        return new Shape<Long>()
                .number(prefix + "_date", INT, time -> asDigits(time, "yyyyMMdd"))
                .number(prefix + "_time", INT, time -> asDigits(time, "HHmmss"));
    }

    /** Agent keeps dates and times as numbers whose digits spell them. */
    private static int asDigits(long time, String pattern) {
        return time == Job.NEVER
                ? 0
                : Integer.parseInt(Ticks.toDateTime(time).format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT)));
    }

    private static Value moment(long time) {
        return time == Job.NEVER ? Value.NULL : Value.moment(Ticks.roundToDatetime(time));
    }
}

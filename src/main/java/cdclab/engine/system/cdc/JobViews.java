package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.TINYINT;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.cdc.CleanupJob;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import java.util.ArrayList;
import java.util.List;

/** The tables of {@code msdb} that describe the jobs. */
final class JobViews {
    private static final Value ZERO = Value.of(0);
    private static final Value ONE = Value.of(1);

    private JobViews() {}

    /** One step of one job. */
    private record JobStep(CdcJob job, int id, JobTemplate.Step step) {}

    static List<Builtin> all() {
        Shape<CdcJob> cdcJobs = new Shape<CdcJob>()
                .number("database_id", INT, job -> job.database().id())
                .text("job_type", SqlType.nvarchar(20), CdcJob::type)
                .including(JobColumns.jobId(), job -> job)
                .including(JobColumns.settings(), job -> job);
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
                named("msdb.dbo.sysjobsteps").describedAs("What each job runs.").over(JobViews::steps, stepShape()),
                named("msdb.dbo.sysschedules")
                        .describedAs("When the jobs start by themselves.")
                        .over(JobViews::jobs, schedules()),
                named("msdb.dbo.sysjobschedules")
                        .describedAs("Which job has which schedule, and its next run.")
                        .over(
                                JobViews::jobs,
                                scheduleId()
                                        .including(JobColumns.jobId(), job -> job)
                                        .including(JobColumns.dateAndTime("next_run"), CdcJob::nextScheduledAt)),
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

    private static Shape<CdcJob> scheduleId() {
        return new Shape<CdcJob>()
                .number("schedule_id", INT, job -> 2L * job.database().id() + (job instanceof CaptureJob ? 0 : 1));
    }

    private static Shape<CdcJob> createdAndModified() {
        return new Shape<CdcJob>()
                .time("date_created", job -> job.identity().createdAt())
                .time("date_modified", job -> job.identity().createdAt())
                .constant("version_number", INT, ONE);
    }

    private static Shape<CdcJob> sysjobs() {
        return JobColumns.jobId()
                .constant("originating_server_id", INT, ZERO)
                .including(JobColumns.heading(), job -> job)
                .number("category_id", INT, job -> JobTemplate.of(job).categoryId())
                .constant("owner_sid", SqlType.varbinary(85), Value.of(new byte[] {1}))
                .constant("notify_level_eventlog", INT, Value.of(2))
                .constants(
                        INT,
                        ZERO,
                        "notify_level_email",
                        "notify_level_netsend",
                        "notify_level_page",
                        "notify_email_operator_id",
                        "notify_netsend_operator_id",
                        "notify_page_operator_id",
                        "delete_level")
                .including(createdAndModified(), job -> job);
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
                .including(JobColumns.jobId(), JobStep::job)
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
                        job -> job instanceof CleanupJob ? JobColumns.asDigits(CleanupJob.TIME_OF_DAY, "HHmmss") : 0)
                .including(createdAndModified(), job -> job);
    }
}

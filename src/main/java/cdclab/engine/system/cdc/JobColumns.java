package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.TINYINT;
import static cdclab.engine.core.SqlType.UNIQUEIDENTIFIER;

import cdclab.engine.agent.Job;
import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.cdc.CleanupJob;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Ticks;
import cdclab.engine.sql.builtin.Shape;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The columns that several views and procedures give of a job. */
final class JobColumns {
    private JobColumns() {}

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

    static Shape<CdcJob> jobId() {
        return new Shape<CdcJob>()
                .column("job_id", UNIQUEIDENTIFIER, job -> job.identity().id());
    }

    static Shape<CdcJob> heading() {
        return new Shape<CdcJob>()
                .name("name", job -> job.identity().name())
                .number("enabled", TINYINT, job -> job.identity().isEnabled() ? 1 : 0)
                .text(
                        "description",
                        SqlType.nvarchar(512),
                        job -> JobTemplate.of(job).description())
                .constant("start_step_id", INT, 1);
    }

    static Shape<Long> dateAndTime(String prefix) {
        return new Shape<Long>()
                .number(prefix + "_date", INT, time -> asDigits(time, "yyyyMMdd"))
                .number(prefix + "_time", INT, time -> asDigits(time, "HHmmss"));
    }

    /** Agent keeps dates and times as numbers whose digits spell them. */
    static int asDigits(long time, String pattern) {
        return time == Job.NEVER
                ? 0
                : Integer.parseInt(Ticks.toDateTime(time).format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT)));
    }
}

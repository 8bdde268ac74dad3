package cdclab.engine.cdc;

import cdclab.engine.agent.AgentJob;
import cdclab.engine.agent.Job;
import cdclab.engine.agent.JobHistory;
import cdclab.engine.agent.SqlAgent;
import cdclab.engine.storage.Database;

/** What the capture job and the cleanup job have in common. */
public abstract sealed class CdcJob implements Job permits CaptureJob, CleanupJob {
    final DatabaseCapture capture;
    AgentJob identity;
    long dueAt = NEVER;
    JobHistory history = JobHistory.EMPTY;

    CdcJob(DatabaseCapture capture, AgentJob identity) {
        this.capture = capture;
        this.identity = identity;
    }

    public AgentJob identity() {
        return identity;
    }

    public JobHistory history() {
        return history;
    }

    @Override
    public long dueAt() {
        return dueAt;
    }

    public Database database() {
        return capture.database();
    }

    /** As {@code @job_type} spells it. */
    public abstract String type();

    /** When its schedule next starts it, or {@link Job#NEVER}. */
    public long nextScheduledAt() {
        return NEVER;
    }

    /** A disabled job does not start by itself, but goes on running and can be started by hand. */
    public void setEnabled(boolean enabled, SqlAgent agent) {
        identity = identity.enabled(enabled);
    }

    /** Asks the job to run. SQL Agent must be running. */
    public abstract void start();

    /** Raises 22022 unless the job is running. */
    public void stop() {
        if (!identity.isRunning()) {
            throw CdcErrors.JOB_NOT_RUNNING.raise(identity.name());
        }
        halt();
    }

    abstract void agentStarted();

    /** Ends any run, and schedules no other. */
    void halt() {
        identity = identity.stopped(now());
        dueAt = NEVER;
    }

    long now() {
        return capture.database().clock().now();
    }
}

package cdclab.engine.cdc;

import cdclab.engine.agent.AgentJob;
import cdclab.engine.agent.Job;

/** What the capture job and the cleanup job have in common. */
public abstract sealed class CdcJob implements Job permits CaptureJob, CleanupJob {
    final DatabaseCapture capture;
    AgentJob identity;
    long dueAt = NEVER;

    CdcJob(DatabaseCapture capture, AgentJob identity) {
        this.capture = capture;
        this.identity = identity;
    }

    public AgentJob identity() {
        return identity;
    }

    @Override
    public long dueAt() {
        return dueAt;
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

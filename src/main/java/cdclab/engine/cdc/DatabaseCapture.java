package cdclab.engine.cdc;

import cdclab.engine.agent.AgentJob;
import cdclab.engine.core.SqlException;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.TransactionPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What capture keeps for one database outside its tables: the log reader, who may drive it, and the two jobs. */
public final class DatabaseCapture {
    private static final int NO_SESSION = 0;

    private final Storage storage;
    private final Database database;
    private final LogReader reader;
    private @Nullable CaptureJob captureJob;
    private @Nullable CleanupJob cleanupJob;

    /** The connection that scanned by hand, which stays the log reader until it lets go. */
    private int readingSession = NO_SESSION;

    /** Why a job's latest run failed. */
    private @Nullable SqlException jobFailure;

    private ScanHistory history = ScanHistory.NONE;

    DatabaseCapture(Storage storage, Database database) {
        this(storage, database, new LogReader(storage, database));
    }

    private DatabaseCapture(Storage storage, Database database, LogReader reader) {
        this.storage = storage;
        this.database = database;
        this.reader = reader;
    }

    DatabaseCapture copyFor(Storage copiedStorage) {
        DatabaseCapture copy =
                new DatabaseCapture(copiedStorage, copiedStorage.get(database.id()), reader.copyFor(copiedStorage));
        copy.captureJob = captureJob == null ? null : captureJob.copyFor(copy);
        copy.cleanupJob = cleanupJob == null ? null : cleanupJob.copyFor(copy);
        copy.readingSession = readingSession;
        copy.jobFailure = jobFailure;
        copy.history = history;
        return copy;
    }

    public Database database() {
        return database;
    }

    public LogReader reader() {
        return reader;
    }

    public Optional<CaptureJob> captureJob() {
        return Optional.ofNullable(captureJob);
    }

    public Optional<CleanupJob> cleanupJob() {
        return Optional.ofNullable(cleanupJob);
    }

    /** The capture job first. */
    public List<CdcJob> jobs() {
        List<CdcJob> jobs = new ArrayList<>(2);
        captureJob().ifPresent(jobs::add);
        cleanupJob().ifPresent(jobs::add);
        return jobs;
    }

    public boolean isCaptureJobRunning() {
        return captureJob != null && captureJob.identity().isRunning();
    }

    public Optional<SqlException> jobFailure() {
        return Optional.ofNullable(jobFailure);
    }

    public ScanHistory history() {
        return history;
    }

    /** One cycle of {@code sp_cdc_scan}. */
    public void scan(int sessionId, CaptureSettings settings) {
        becomeReader(sessionId);
        runCycle(settings);
    }

    /** {@code sp_repldone}: declares so many of the pending transactions processed. */
    public void skip(int sessionId, int transactions) {
        becomeReader(sessionId);
        reader.skip(transactions);
    }

    /** Removes a job and its settings. Instances and their data stay. */
    public void drop(CdcJob job) {
        job.halt();
        if (job instanceof CaptureJob) {
            captureJob = null;
        } else {
            cleanupJob = null;
        }
    }

    /** {@code sp_replflush}, or the end of the connection. */
    public void releaseReader(int sessionId) {
        if (readingSession == sessionId) {
            readingSession = NO_SESSION;
        }
    }

    void scanAsJob(CaptureSettings settings) {
        try {
            requireNoOtherReader(CaptureJob.SESSION_ID);
            runCycle(settings);
            jobFailure = null;
        } catch (SqlException failure) {
            jobFailure = failure;
            throw failure;
        }
    }

    Optional<SqlException> cleanUpAsJob(CleanupSettings settings) {
        Optional<SqlException> lastFailure;
        try {
            lastFailure = new Cleanup(
                            database,
                            (name, work) -> storage.inTransaction(name, Cleanup.ACTOR, work),
                            settings.threshold())
                    .byRetention(settings.retentionMinutes()).stream().reduce((earlier, later) -> later);
        } catch (SqlException failure) {
            lastFailure = Optional.of(failure);
        }
        lastFailure.ifPresent(failure -> jobFailure = failure);
        return lastFailure;
    }

    CaptureJob addCaptureJob(AgentJob identity, CaptureSettings settings) {
        captureJob = new CaptureJob(this, identity, settings);
        return captureJob;
    }

    CleanupJob addCleanupJob(AgentJob identity, CleanupSettings settings) {
        cleanupJob = new CleanupJob(this, identity, settings);
        return cleanupJob;
    }

    void restartAfterCrash() {
        readingSession = NO_SESSION;
        jobFailure = null;
        history = ScanHistory.NONE;
        reader.restartAfterCrash();
    }

    /** Lets go of the log and removes the jobs once the last instance has gone for good. */
    void settle() {
        if (hasOutlivedItsInstances()
                && database.transactions().open().stream().noneMatch(TransactionPart::hasChangedSchema)) {
            reader.deactivate();
            jobs().forEach(this::drop);
        }
    }

    private void runCycle(CaptureSettings settings) {
        try {
            reader.runCycle(settings, this::record);
        } catch (SqlException failure) {
            if (!CdcErrors.isLockWait(failure)) {
                history = history.afterFailedScan(
                        failure,
                        database.log().lsnAt(reader.position()),
                        database.clock().now());
            }
            throw failure;
        }
    }

    private void record(ScanResult scan) {
        history = history.after(scan, database.clock().now());
        if (scan.schemaChanges() > 0) {
            settle();
        }
    }

    /** A database has one log reader at a time. */
    private void becomeReader(int sessionId) {
        requireNoOtherReader(sessionId);
        if (isCaptureJobRunning()) {
            throw refuseReader(
                    CaptureJob.SESSION_ID,
                    "The capture job is the log reader while it runs. Stop it first, with EXEC sys.sp_cdc_stop_job.");
        }
        readingSession = sessionId;
    }

    /** Jobs that were added by hand before the first instance stay for as long as the database is enabled. */
    private boolean hasOutlivedItsInstances() {
        return reader.isActive() ? !hasInstances() : !jobs().isEmpty() && !new CdcCatalog(database).isEnabled();
    }

    private boolean hasInstances() {
        return MetadataTable.CHANGE_TABLES
                .find(database)
                .filter(table -> database.tree(table.base()).rowCount() > 0)
                .isPresent();
    }

    private void requireNoOtherReader(int sessionId) {
        if (readingSession != NO_SESSION && readingSession != sessionId) {
            throw refuseReader(
                    readingSession,
                    "A connection that has scanned stays the log reader until it runs EXEC sys.sp_replflush.");
        }
    }

    private SqlException refuseReader(int holder, String explanation) {
        SqlException refusal = CdcErrors.OTHER_LOG_READER.raise(holder).explained(explanation);
        history = history.afterErrorOutsideScan(refusal, database.clock().now());
        return refusal;
    }
}

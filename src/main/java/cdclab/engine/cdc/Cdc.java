package cdclab.engine.cdc;

import cdclab.engine.agent.AgentJob;
import cdclab.engine.agent.SqlAgent;
import cdclab.engine.core.LabClock;
import cdclab.engine.core.SeededRandom;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.ServerOption;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Capture across the server: each database's reader and jobs, and the SQL Agent that runs those jobs. */
public final class Cdc {
    private final Storage storage;
    private final LabClock clock;
    private final SeededRandom random;
    private final Map<Integer, DatabaseCapture> byDatabaseId = new TreeMap<>();
    private SqlAgent agent;
    private boolean hasJobTable;

    public Cdc(Storage storage, LabClock clock, SeededRandom random) {
        this.storage = storage;
        this.clock = clock;
        this.random = random;
        agent = new SqlAgent(true, clock.now());
    }

    public Cdc copy(Storage copiedStorage, LabClock copiedClock, SeededRandom copiedRandom) {
        Cdc copy = new Cdc(copiedStorage, copiedClock, copiedRandom);
        byDatabaseId.forEach((id, capture) -> copy.byDatabaseId.put(id, capture.copyFor(copiedStorage)));
        copy.agent = agent;

        copy.hasJobTable = hasJobTable;
        return copy;
    }

    /** Empty for a database that never had a capture instance. */
    public Optional<DatabaseCapture> find(Database database) {
        return Optional.ofNullable(byDatabaseId.get(database.id()));
    }

    public DatabaseCapture of(Database database) {
        return byDatabaseId.computeIfAbsent(database.id(), id -> new DatabaseCapture(storage, database));
    }

    public Collection<DatabaseCapture> all() {
        return Collections.unmodifiableCollection(byDatabaseId.values());
    }

    public List<CdcJob> jobs() {
        List<CdcJob> jobs = new ArrayList<>();
        byDatabaseId.values().forEach(capture -> jobs.addAll(capture.jobs()));
        return jobs;
    }

    /** {@code msdb.dbo.cdc_jobs} comes with the first job, and stays. */
    public boolean hasJobTable() {
        return hasJobTable;
    }

    public ReplicatedSizeLimit sizeLimit() {
        return new ReplicatedSizeLimit(storage.options().running(ServerOption.LONGEST_CAPTURED_VALUE));
    }

    public SqlAgent agent() {
        return agent;
    }

    public void setAgentRunning(boolean running) {
        if (running != agent.isRunning()) {
            agent = new SqlAgent(running, running ? clock.now() : agent.startedAt());
            jobs().forEach(running ? CdcJob::agentStarted : CdcJob::halt);
        }
    }

    /** Creates a capture instance. The database's first also gets the two jobs, which are returned. */
    public List<CdcJob> enableTable(Database database, Transaction transaction, InstanceRequest request) {
        DatabaseCapture capture = of(database);
        boolean isFirst = !capture.reader().isActive();
        // The hold comes first, so that no checkpoint on the way frees the record that announces the instance.
        capture.reader().activate(database.log().end());
        new CdcSetup(database, transaction).enable(request);
        List<CdcJob> added = new ArrayList<>();
        if (isFirst && capture.captureJob().isEmpty()) {
            added.add(addCaptureJob(database, CaptureSettings.DEFAULT));
        }
        if (isFirst && capture.cleanupJob().isEmpty()) {
            added.add(addCleanupJob(database, CleanupSettings.DEFAULT));
        }
        return added;
    }

    public CaptureJob addCaptureJob(Database database, CaptureSettings settings) {
        return of(database).addCaptureJob(newJob(database, CaptureJob.TYPE), settings);
    }

    public CleanupJob addCleanupJob(Database database, CleanupSettings settings) {
        CleanupJob job = of(database).addCleanupJob(newJob(database, CleanupJob.TYPE), settings);
        if (agent.isRunning()) {
            job.agentStarted();
        }
        return job;
    }

    /** To be called when a transaction has ended, since it may have removed a database's last instance. */
    public void settle() {
        byDatabaseId.values().forEach(DatabaseCapture::settle);
    }

    public void forget(Database dropped) {
        byDatabaseId.remove(dropped.id());
    }

    /** Agent stays as it was. If it runs, it starts the capture jobs again, even one that was stopped by hand. */
    public void restartAfterCrash() {
        boolean agentWasRunning = agent.isRunning();
        setAgentRunning(false);
        byDatabaseId.values().forEach(DatabaseCapture::restartAfterCrash);
        settle();
        setAgentRunning(agentWasRunning);
    }

    private AgentJob newJob(Database database, String type) {
        hasJobTable = true;
        return AgentJob.created(random.nextGuid(), "cdc." + database.name() + "_" + type, clock.nowAsDatetime());
    }
}

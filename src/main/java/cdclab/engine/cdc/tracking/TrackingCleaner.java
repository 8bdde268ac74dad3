package cdclab.engine.cdc.tracking;

import cdclab.engine.agent.Job;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.Writer;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.SchemaEditor;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.TableWriter;
import cdclab.engine.storage.Transaction;
import java.util.List;

/** The background task that removes changes older than their retention. It needs no SQL Agent. */
public final class TrackingCleaner implements Job {
    private static final long INTERVAL = 30 * Ticks.PER_MINUTE;
    private static final Transaction.Actor ACTOR = new Transaction.Actor(31, "change tracking cleanup", Writer.SYSTEM);

    private final Storage storage;
    private long dueAt;

    public TrackingCleaner(Storage storage, long startTime) {
        this.storage = storage;
        dueAt = startTime + INTERVAL;
    }

    public TrackingCleaner copyFor(Storage copiedStorage) {
        return new TrackingCleaner(copiedStorage, dueAt - INTERVAL);
    }

    @Override
    public long dueAt() {
        return dueAt;
    }

    @Override
    public void run() {
        dueAt += INTERVAL;
        for (Database database : storage.databases()) {
            TrackedDatabase.of(database)
                    .filter(tracking -> tracking.retention().cleansUp())
                    .ifPresent(tracking -> clean(database, tracking));
        }
    }

    private void clean(Database database, TrackedDatabase tracking) {
        CommitTable commits = tracking.commits(database);
        List<CommitTable.Commit> expired = commits.oldest(commit ->
                tracking.retention().hasExpired(commit.time(), database.clock().now()));
        if (expired.isEmpty()) {
            return;
        }
        long version = expired.get(expired.size() - 1).version();
        try {
            storage.inTransaction("ChangeTrackingCleanup", ACTOR, transaction -> {
                new SchemaEditor(database, transaction)
                        .replace(new TrackedDatabase(tracking.commitTableId(), tracking.retention(), version));
                for (TrackedTable tracked : database.catalog().all(TrackedTable.class)) {
                    SideTable side = new SideTable(database, tracked);
                    TableWriter writer = new TableWriter(database, transaction, side.table);
                    expired.forEach(
                            commit -> side.rowsOf(commit.transactionId()).forEach(writer::delete));
                }
                commits.deleteUpTo(transaction, version);
            });
        } catch (SqlException blockedOrLogFull) {
            // It was rolled back, and the next round tries again.
        }
    }
}

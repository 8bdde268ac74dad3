package cdclab.engine.cdc;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.LogOperation;
import cdclab.engine.log.LogRecord;
import cdclab.engine.storage.Database;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One pass over a stretch of log, sorting its changes by transaction. It changes nothing, so a failed scan leaves no trace. */
final class LogPass {
    private static final int RECORDS_PER_PULSE = 16_384;

    private final Database database;
    private final long lastDeliveredPosition;
    private final Map<Integer, Tally> open = new LinkedHashMap<>();
    private final List<LogRecord> commits = new ArrayList<>();
    private final List<Long> firstPositions = new ArrayList<>();
    private final List<EngineEvent> news = new ArrayList<>();

    // The transaction of the last change, which is mostly that of the next.
    private @Nullable Tally latest;
    private int latestId;

    /** The changes read so far of one transaction. */
    private static final class Tally {
        private final long firstPosition;
        private long changes;
        private long undone;

        Tally(long firstPosition, long changes) {
            this.firstPosition = firstPosition;
            this.changes = changes;
        }
    }

    LogPass(Database database, List<HeldTransaction> held, long lastDeliveredPosition) {
        this.database = database;
        this.lastDeliveredPosition = lastDeliveredPosition;
        held.forEach(transaction ->
                open.put(transaction.transactionId(), new Tally(transaction.firstPosition(), transaction.changes())));
    }

    /** Reads up to a position or through that many commits, and gives where it stopped. */
    long read(long from, long limit, int maxCommits) {
        long position = from;
        while (position < limit && commits.size() < maxCommits) {
            LogRecord record = database.log().get(position++);
            if (record.role().concernsCapture() || record.operation().endsTransaction()) {
                take(record);
            }
            if ((position - from) % RECORDS_PER_PULSE == 0) {
                database.observer().pulse();
            }
        }
        open.forEach(this::reportUndone);
        return position;
    }

    List<LogRecord> commits() {
        return commits;
    }

    List<HeldTransaction> held() {
        return open.entrySet().stream()
                .map(entry ->
                        new HeldTransaction(entry.getKey(), entry.getValue().firstPosition, entry.getValue().changes))
                .toList();
    }

    /** What was dropped and, once delivered, what was captured. */
    List<EngineEvent> news() {
        return news;
    }

    Delivery deliverIn(Delivery delivery) {
        for (int i = 0; i < commits.size(); i++) {
            delivery.deliver(commits.get(i), firstPositions.get(i));
        }
        news.addAll(delivery.finish());
        return delivery;
    }

    private void take(LogRecord record) {
        if (record.operation().endsTransaction()) {
            end(record);
            return;
        }
        Tally tally = latest;
        if (tally == null || latestId != record.transactionId()) {
            latestId = record.transactionId();
            tally = open.computeIfAbsent(latestId, id -> new Tally(record.position(), 0));
            latest = tally;
        }
        if (record.role().isReplicated()) {
            tally.changes++;
        } else if (record.role().isCompensation()) {
            tally.changes--;
            tally.undone++;
        }
    }

    private void end(LogRecord record) {
        latest = null;
        Tally tally = open.remove(record.transactionId());
        // After a crash the log is read again from the hold point, past commits that were already delivered.
        if (tally == null || record.position() <= lastDeliveredPosition) {
            return;
        }
        reportUndone(record.transactionId(), tally);
        if (record.operation() == LogOperation.COMMIT_XACT && tally.changes > 0) {
            commits.add(record);
            firstPositions.add(tally.firstPosition);
        }
    }

    private void reportUndone(int transactionId, Tally tally) {
        if (tally.undone > 0) {
            news.add(new EngineEvent.ChangesDropped(database.id(), transactionId, tally.undone));
        }
    }
}

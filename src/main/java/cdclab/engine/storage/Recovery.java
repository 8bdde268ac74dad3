package cdclab.engine.storage;

import cdclab.engine.core.Effort;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.LogRecord;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.tree.PageJournal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rebuilds a database after a crash from its last checkpoint and the flushed log, and from nothing else. */
final class Recovery {
    private final Database database;
    private final Checkpoint checkpoint;

    private Recovery(Database database) {
        this.database = database;
        checkpoint = database.keeper().lastCheckpoint();
    }

    static void crashAndRecover(Database database) {
        database.log().crash();
        database.keeper().clampToLog();
        Recovery recovery = new Recovery(database);
        List<TransactionPart> unfinished = recovery.analyse();
        long redone = recovery.redo();
        database.transactions().replaceWith(unfinished);
        unfinished.forEach(database.transactions()::rollBack);
        database.keeper().checkpoint(EngineEvent.TruncationCause.INTERNAL_CHECKPOINT);
        database.ghostCleaner().schedule();
        database.observer().happened(new EngineEvent.Recovered(database.id(), redone, unfinished.size()));
    }

    /** Finds the transactions that never ended. */
    private List<TransactionPart> analyse() {
        Map<Integer, TransactionPart> open = new LinkedHashMap<>();
        for (TransactionPart saved : checkpoint.openTransactions()) {
            TransactionPart part = saved.copy();
            part.reservedBytes = 0;
            open.put(part.id(), part);
        }
        for (long position = checkpoint.position(); position < database.log().end(); position++) {
            Effort.spendOnRound(position);
            LogRecord record = database.log().get(position);
            if (record.subject() instanceof TransactionBegin begin) {
                TransactionPart part = new TransactionPart(begin.transaction(), record.transactionId());
                part.beginPosition = position;
                open.put(part.id(), part);
            }
            TransactionPart part = open.get(record.transactionId());
            if (record.operation().endsTransaction()) {
                open.remove(record.transactionId());
            } else if (part != null) {
                part.lastPosition = position;
                part.trackedRecords += record.role().isReplicated() ? 1 : 0;
            }
        }
        return List.copyOf(open.values());
    }

    /** Repeats history, committed or not, and gives the number of changes repeated. */
    private long redo() {
        Contents contents = checkpoint.image().copy();
        PageJournal journal = PageLog.unlogged(database);
        long redone = 0;
        for (long position = checkpoint.position(); position < database.log().end(); position++) {
            Effort.spendOnRound(position);
            LogRecord record = database.log().get(position);
            if (record.subject() instanceof SchemaChange change) {
                contents.apply(change);
                redone++;
            } else if (record.subject() instanceof Index index
                    && (record.storedBefore() != null || record.storedAfter() != null)) {
                contents.apply(index, record.storedBefore(), record.storedAfter(), record.transactionId(), journal);
                redone++;
            }
        }
        database.setContents(contents);
        return redone;
    }
}

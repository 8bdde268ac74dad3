package cdclab.engine.storage;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.SqlException;
import cdclab.engine.log.LogOperation;
import cdclab.engine.log.LogSubject;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.PageKind;
import cdclab.engine.log.RecordHeader;
import cdclab.engine.log.RecordRole;
import cdclab.engine.log.RecordSizes;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.storage.catalog.CatalogEntry;
import cdclab.engine.storage.catalog.SchemaObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The transactions that are open in one database, and their locks. */
public final class Transactions {
    private final Database database;
    private final List<TransactionPart> open = new ArrayList<>();
    private int lastId;

    Transactions(Database database) {
        this.database = database;
    }

    Transactions copyFor(Database copiedDatabase) {
        Transactions copy = new Transactions(copiedDatabase);
        for (TransactionPart part : open) {
            copy.open.add(part.copy());
        }
        copy.lastId = lastId;
        return copy;
    }

    public List<TransactionPart> open() {
        return Collections.unmodifiableList(open);
    }

    public Optional<TransactionPart> find(Transaction transaction) {
        for (TransactionPart part : open) {
            if (part.isOf(transaction)) {
                return Optional.of(part);
            }
        }
        return Optional.empty();
    }

    public Optional<TransactionPart> find(int id) {
        for (TransactionPart part : open) {
            if (part.id() == id) {
                return Optional.of(part);
            }
        }
        return Optional.empty();
    }

    /** Takes a lock until the transaction ends, or raises 1222 where a real server would wait. */
    public TransactionPart lock(Transaction transaction, CatalogEntry entry, TableLock lock) {
        requireNoLock(transaction, entry, lock == TableLock.INTENT ? TableLock.EXCLUSIVE : TableLock.INTENT);
        TransactionPart part = join(transaction);
        part.hold(entry.id(), lock);
        return part;
    }

    /** Logs something for capture to find, other than a changed row, and gives the record's LSN. */
    public Lsn announce(Transaction transaction, LogSubject news, int payloadBytes) {
        TransactionPart part = join(transaction);
        int length = RecordSizes.rowHeader(1) + RecordSizes.pad4(payloadBytes);
        prepareToLog(part, length, true);
        long position = part.append(
                database.log(),
                part.header(LogOperation.REPL_COMMAND, PageKind.NULL, RecordRole.TRACKED, news),
                length);
        return database.log().lsnAt(position);
    }

    /** The other transactions that hold at least this lock on an entry. */
    List<TransactionPart> holders(@Nullable Transaction asker, CatalogEntry entry, TableLock atLeast) {
        boolean isAlone = open.isEmpty() || (open.size() == 1 && open.get(0).isOf(asker));
        return isAlone
                ? List.of()
                : open.stream()
                        .filter(part -> !part.isOf(asker)
                                && part.lockOn(entry.id())
                                        .filter(held -> held.compareTo(atLeast) >= 0)
                                        .isPresent())
                        .toList();
    }

    void requireNoLock(@Nullable Transaction asker, CatalogEntry entry, TableLock atLeast) {
        List<TransactionPart> holders = holders(asker, entry, atLeast);
        if (!holders.isEmpty()) {
            throw blocked(entry, holders.get(0));
        }
    }

    static SqlException blocked(CatalogEntry entry, TransactionPart holder) {
        String label = holder.transaction().actor().label();
        return StorageErrors.LOCK_TIMEOUT
                .raise(entry instanceof SchemaObject object ? object.qualifiedName() : entry.name(), label)
                .explained("A real server would wait here until " + label + " commits or rolls back.");
    }

    int nextId() {
        return ++lastId;
    }

    /** Makes room for a record and its reservation, and writes the BEGIN record if this is the first change. */
    void prepareToLog(TransactionPart part, long bytes, boolean tracked) {
        if (!part.hasLogged()) {
            logBegin(part, bytes, tracked);
        }
        database.keeper().makeRoom(bytes);
    }

    void markSavepoint(TransactionPart part, String name) {
        int length = RecordSizes.savepoint(name);
        prepareToLog(part, length, false);
        part.savepointPosition = part.append(
                database.log(),
                part.header(LogOperation.MARK_SAVEPOINT, PageKind.NULL, RecordRole.PLAIN, new SavepointMark(name)),
                length);
    }

    void commit(TransactionPart part) {
        end(part, LogOperation.COMMIT_XACT, RecordRole.TRACKED);
    }

    void rollBack(TransactionPart part) {
        new Rollback(database, part).undoFrom(0);
        end(part, LogOperation.ABORT_XACT, RecordRole.TRACKED_BOUNDARY);
    }

    /** Forgets the open transactions for those that recovery found in the log. */
    void replaceWith(Collection<TransactionPart> parts) {
        open.clear();
        open.addAll(parts);
    }

    private void logBegin(TransactionPart part, long firstRecordBytes, boolean tracked) {
        int length = RecordSizes.begin(part.transaction().name());
        int reserve = database.log().file().scale().transactionReserve();
        database.keeper().makeRoom(length + reserve + firstRecordBytes);
        RecordHeader header = part.header(
                LogOperation.BEGIN_XACT,
                PageKind.NULL,
                tracked ? RecordRole.TRACKED_BOUNDARY : RecordRole.PLAIN,
                new TransactionBegin(part.transaction()));
        part.beginPosition = part.append(database.log(), header, length, reserve, 0, null, null);
        part.firstLoggedAt = database.clock().nowAsDatetime();
    }

    private TransactionPart join(Transaction transaction) {
        return find(transaction).orElseGet(() -> {
            TransactionPart part = new TransactionPart(transaction, nextId());
            open.add(part);
            return part;
        });
    }

    private void end(TransactionPart part, LogOperation operation, RecordRole roleIfTracked) {
        open.remove(part);
        if (!part.hasLogged()) {
            return;
        }
        TransactionLog log = database.log();
        boolean commits = operation == LogOperation.COMMIT_XACT;
        long tracked = part.trackedRecords;
        log.release(part.reservedBytes);
        TransactionEnd end = new TransactionEnd(
                part.transaction(),
                part.beginPosition,
                log.lsnAt(part.beginPosition),
                database.clock().nowAsDatetime(),
                tracked);
        part.append(
                log,
                part.header(operation, PageKind.NULL, tracked > 0 ? roleIfTracked : RecordRole.PLAIN, end),
                RecordSizes.END_OF_TRANSACTION);
        if (commits) {
            log.flush();
        }
        if (part.leftGhosts) {
            database.ghostCleaner().schedule();
        }
        database.observer()
                .happened(new EngineEvent.TransactionEnded(
                        database.id(), part.id(), part.writer(), commits, tracked, part.logBytes));
    }
}

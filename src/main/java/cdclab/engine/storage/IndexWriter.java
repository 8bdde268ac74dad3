package cdclab.engine.storage;

import cdclab.engine.core.SqlException;
import cdclab.engine.log.LogOperation;
import cdclab.engine.log.LogRecord;
import cdclab.engine.log.PageKind;
import cdclab.engine.log.RecordHeader;
import cdclab.engine.log.RecordRole;
import cdclab.engine.log.RecordSizes;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.RowDiff;
import cdclab.engine.storage.row.RowLayout;
import cdclab.engine.storage.tree.BTree;
import cdclab.engine.storage.tree.WriteCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement's writes to one index: each is checked against locks, logged, and only then made. */
final class IndexWriter {
    /** A statement that holds this many row and page locks on one index takes a table lock instead. */
    private static final int ESCALATION_LOCKS = 5000;

    private final Database database;
    private final TransactionLog log;
    private final TransactionPart part;
    private final Table table;
    private final Index index;
    private final WriteCursor cursor;
    private final PageLog pageLog;
    private final List<TransactionPart> rivals;
    private final boolean tracked;
    private final int reserveSurplus;
    private final TableWriter owner;

    private @Nullable RecordHeader lastHeader;
    private int locksHeld;
    private int lastPage;

    IndexWriter(TableWriter owner, Database database, TransactionPart part, Table table, Index index) {
        this.owner = owner;
        this.database = database;
        this.part = part;
        this.table = table;
        this.index = index;
        log = database.log();
        cursor = database.tree(index).cursor();
        pageLog = new PageLog(database, index, part);
        rivals = database.transactions().holders(part.transaction(), table, TableLock.INTENT);
        tracked = table.isTrackedByCdc() && index.definition().isBase();
        reserveSurplus = surplusOf(index, log);
    }

    /** The length of the record that undoes a row record, which is what its reservation was made from. */
    static int compensationLength(LogRecord record, Index index, TransactionLog log) {
        return record.reserve() - RecordSizes.SLOT - surplusOf(index, log);
    }

    /** How an update's record names its row. In a heap the page and slot of the header are enough. */
    static int keyBytes(Index index, byte[] row) {
        return index.definition().isHeap() ? 0 : index.order().keyRecordBytes(row);
    }

    boolean holdsKeyOf(byte[] row) {
        return cursor.seek(row);
    }

    void insert(byte[] row, boolean halfOfUpdate) {
        if (seekUnlocked(row) && !cursor.isGhost()) {
            throw duplicate(row);
        }
        int locks = lockBytes();
        int length = RecordSizes.insert(index.layout().sizeOf(row), locks);
        write(
                header(LogOperation.INSERT_ROWS, index.pageKind(), locks, halfOfUpdate),
                length,
                RecordSizes.undoInsert(),
                null,
                row);
    }

    void delete(byte[] row, boolean halfOfUpdate) {
        requireLive(row);
        int locks = lockBytes();
        int size = index.layout().sizeOf(row);
        boolean isHeap = index.definition().isHeap();
        boolean firstGhostOnPage = !isHeap && !cursor.pageHasGhosts();
        RecordHeader header =
                header(LogOperation.DELETE_ROWS, isHeap ? PageKind.HEAP : PageKind.MARK_AS_GHOST, locks, halfOfUpdate);
        write(header, RecordSizes.delete(size, locks), RecordSizes.insert(size, 0), row, null);
        part.leftGhosts = true;
        if (firstGhostOnPage) {
            log.append(
                    RecordHeader.plain(LogOperation.SET_BITS, PageKind.PFS, 0, part.writer(), index),
                    RecordSizes.GHOST_BIT,
                    TransactionLog.NONE,
                    cursor.pageId());
        }
    }

    /** Replaces a row with one that has the same key. */
    void replace(byte[] before, byte[] after) {
        requireLive(before);
        RowDiff diff = RowDiff.of(index.layout(), before, after, tracked);
        int fragments = diff.fragments().size();
        if (fragments == 0) {
            // Nothing to log, but the row is locked all the same.
            cursor.put(before, part.id());
            countLocks();
            return;
        }
        int locks = lockBytes();
        int keyBytes = keyBytes(index, before);
        int length = RecordSizes.modify(fragments, diff.paddedBeforeBytes() + diff.paddedAfterBytes(), keyBytes, locks);
        RecordHeader header = header(
                fragments == 1 ? LogOperation.MODIFY_ROW : LogOperation.MODIFY_COLUMNS, index.pageKind(), locks, false);
        write(header, length, RecordSizes.modify(fragments, diff.paddedBeforeBytes(), 0, 0), before, after);
    }

    private void write(
            RecordHeader header, int length, int undoLength, byte @Nullable [] before, byte @Nullable [] after) {
        if (after != null && cursor.needsExtentFor(after) && DatabaseFile.isDataFull(database)) {
            String indexName = index.definition().isHeap() ? "" : ".'" + index.name() + "'";
            throw StorageErrors.DATA_FULL.raise(table.qualifiedName(), indexName, database.name());
        }
        int reserve = undoLength + RecordSizes.SLOT + reserveSurplus;
        if (before == null || after == null || !RowLayout.haveSameOffRowPart(before, after)) {
            logOffRowPart(LogOperation.DELETE_ROWS, before);
            logOffRowPart(LogOperation.INSERT_ROWS, after);
        }
        database.transactions().prepareToLog(part, length + reserve, tracked);
        if (after != null) {
            cursor.makeRoomFor(after, pageLog);
        }
        part.append(log, header, length, reserve, cursor.rowAddress(), before, after);
        if (after != null) {
            cursor.put(after, part.id());
        } else {
            cursor.markGhost(part.id());
        }
        countLocks();
    }

    private void logOffRowPart(LogOperation operation, byte @Nullable [] row) {
        for (int left = row == null ? 0 : RowLayout.offRowBytes(row); left > 0; left -= BTree.LARGE_PAGE_BYTES) {
            int length = RecordSizes.insert(Math.min(left, BTree.LARGE_PAGE_BYTES), 0);
            database.transactions().prepareToLog(part, length, tracked);
            part.append(log, part.header(operation, PageKind.TEXT_MIX, RecordRole.PLAIN, index), length);
        }
    }

    private boolean seekUnlocked(byte[] row) {
        boolean found = cursor.seek(row);
        for (int i = 0; found && i < rivals.size(); i++) {
            if (rivals.get(i).id() == cursor.writer()) {
                throw Transactions.blocked(table, rivals.get(i));
            }
        }
        return found;
    }

    private void requireLive(byte[] row) {
        if (!seekUnlocked(row) || cursor.isGhost()) {
            throw new IllegalStateException("Index " + index.name() + " of " + table.qualifiedName() + " lacks a row");
        }
    }

    private void countLocks() {
        locksHeld += cursor.pageId() == lastPage ? 1 : 2;
        lastPage = cursor.pageId();
        if (locksHeld >= ESCALATION_LOCKS && rivals.isEmpty()) {
            owner.escalate();
        }
    }

    private int lockBytes() {
        return owner.holdsTableLock()
                ? RecordSizes.TABLE_LOCK
                : index.definition().isHeap() ? RecordSizes.HEAP_ROW_LOCKS : RecordSizes.BTREE_ROW_LOCKS;
    }

    private RecordHeader header(LogOperation operation, PageKind pageKind, int locks, boolean halfOfUpdate) {
        RecordRole role = !tracked ? RecordRole.PLAIN : halfOfUpdate ? RecordRole.TRACKED_HALF : RecordRole.TRACKED;
        RecordHeader header = lastHeader;
        if (header == null || header.operation() != operation || header.lockBytes() != locks || header.role() != role) {
            header = new RecordHeader(operation, pageKind, part.id(), part.writer(), role, locks, index);
            lastHeader = header;
        }
        return header;
    }

    private SqlException duplicate(byte[] row) {
        String key = index.keyText(row);
        return table.constraintOf(index).isEmpty()
                ? StorageErrors.DUPLICATE_IN_INDEX.raise(table.qualifiedName(), index.name(), key)
                : StorageErrors.DUPLICATE_IN_CONSTRAINT.raise(
                        table.isPrimaryKey(index) ? "PRIMARY KEY" : "UNIQUE KEY",
                        index.name(),
                        table.qualifiedName(),
                        key);
    }

    private static int surplusOf(Index index, TransactionLog log) {
        return index.definition().isHeap() ? 0 : log.file().scale().rowReserveSurplus();
    }
}

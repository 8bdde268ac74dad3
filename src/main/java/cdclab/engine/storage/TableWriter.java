package cdclab.engine.storage;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.Slice;
import cdclab.engine.core.Value;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.Field;
import cdclab.engine.storage.row.KeyOrder;
import cdclab.engine.storage.row.RowBuilder;
import cdclab.engine.storage.row.RowCopier;
import cdclab.engine.storage.tree.HeapRoom;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One statement's writes to a table and all its indexes. This is the only way in: users' DML, capture and cleanup all
 * pay for their rows here. After an error the caller rolls back.
 */
public final class TableWriter {
    private static final int ROWS_PER_PULSE = 512;

    private final Database database;
    private final Table table;
    private final TransactionPart part;
    private final IndexWriter base;
    private final Secondary[] secondaries;
    private final Optional<Field> locator;
    private final long firstPosition;
    private boolean holdsTableLock;
    private long inserted;
    private long updated;
    private long deleted;
    private int rowsSincePulse;

    private record Secondary(Index index, IndexWriter writer, RowCopier entries) {}

    public TableWriter(Database database, Transaction transaction, Table table) {
        this.database = database;
        this.table = table;
        part = database.transactions().lock(transaction, table, TableLock.INTENT);
        holdsTableLock = part.lockOn(table.id()).orElseThrow() != TableLock.INTENT;
        base = new IndexWriter(this, database, part, table, table.base());
        secondaries = new Secondary[table.indexes().size() - 1];
        for (int i = 0; i < secondaries.length; i++) {
            Index index = table.indexes().get(i + 1);
            secondaries[i] = new Secondary(
                    index,
                    new IndexWriter(this, database, part, table, index),
                    RowCopier.between(table.layout(), index.layout()));
        }
        locator = table.layout().find(Field.LOCATOR);
        firstPosition = database.log().end();
    }

    /** Inserts rows of the table's layout, and leaves them in the list as they are stored. */
    public void insert(RowList rows) {
        for (int i = 0; i < rows.size(); i++) {
            Slice row = rows.stored(i);
            if (locator.isPresent()) {
                row = located(row);
                rows.replace(i, row);
            }
            inserted++;
            add(row, false);
        }
    }

    /** Inserts the row that a builder of the table's layout holds. */
    public void insert(RowBuilder row) {
        inserted++;
        add(locator.isEmpty() ? row.buildIn(base.slab()) : located(Slice.of(row.build())), false);
    }

    /** Deletes rows that were read from the table. */
    public void delete(RowList rows) {
        deleted += rows.size();
        for (int i = 0; i < rows.size(); i++) {
            remove(rows.stored(i), false);
        }
    }

    public void delete(byte[] row) {
        deleted++;
        remove(Slice.of(row), false);
    }

    /**
     * Makes all the updates of one statement. A row whose clustered key changes is deleted and inserted again. So is one
     * whose unique key changes, if there are several rows: the keys may collide until all the old ones are gone.
     */
    public void update(RowUpdates changes) {
        if (changes.isEmpty()) {
            return;
        }
        updated += changes.size();
        KeyOrder[] deferringKeys = table.indexes().stream()
                .filter(index ->
                        index.definition().isClustered() || (index.definition().isUnique() && changes.size() > 1))
                .map(this::keyInTableRows)
                .toArray(KeyOrder[]::new);
        RowList deferred = new RowList();
        for (int i = 0; i < changes.size(); i++) {
            Slice before = changes.befores().stored(i);
            Slice after = changes.afters().stored(i);
            if (differInAny(deferringKeys, before, after)) {
                deferred.append(after);
                remove(before, true);
            } else {
                replace(before, after);
            }
        }
        boolean keepsPlace = locator.isEmpty() || table.base().definition().isHeap();
        for (int i = 0; i < deferred.size(); i++) {
            add(keepsPlace ? deferred.stored(i) : located(deferred.stored(i)), true);
        }
    }

    /** Reports what was written. */
    public void finish() {
        EngineEvent.RowCounts rows = new EngineEvent.RowCounts(inserted, updated, deleted);
        if (rows.total() > 0) {
            database.observer()
                    .happened(new EngineEvent.RowsWritten(
                            database.id(),
                            table.id(),
                            part.id(),
                            part.writer(),
                            rows,
                            table.isTrackedByCdc(),
                            firstPosition,
                            database.log().end()));
        }
    }

    boolean holdsTableLock() {
        return holdsTableLock;
    }

    void escalate() {
        if (!holdsTableLock) {
            part.hold(table.id(), TableLock.EXCLUSIVE);
            holdsTableLock = true;
        }
    }

    private void add(Slice row, boolean halfOfUpdate) {
        base.insert(row, halfOfUpdate);
        for (Secondary secondary : secondaries) {
            secondary.writer.insert(secondary.entries.copy(row).buildIn(secondary.writer.slab()), false);
        }
        pulse();
    }

    private void remove(Slice row, boolean halfOfUpdate) {
        base.delete(row, halfOfUpdate);
        for (Secondary secondary : secondaries) {
            secondary.writer.delete(Slice.of(secondary.entries.copy(row).build()), false);
        }
        pulse();
    }

    private void replace(Slice before, Slice after) {
        base.replace(before, after);
        for (Secondary secondary : secondaries) {
            byte[] oldEntry = secondary.entries.copy(before).build();
            byte[] newEntry = secondary.entries.copy(after).build();
            if (secondary.index.order().compare(oldEntry, newEntry) != 0) {
                secondary.writer.delete(Slice.of(oldEntry), false);
                secondary.writer.insert(secondary.writer.slab().keep(newEntry), false);
            } else if (!Arrays.equals(oldEntry, newEntry)) {
                secondary.writer.replace(
                        Slice.of(oldEntry), secondary.writer.slab().keep(newEntry));
            }
        }
        pulse();
    }

    /** Gives a heap row its id, and a duplicate of a clustered key its uniquifier. */
    private Slice located(Slice row) {
        return base.slab().keep(locate(row.bytes(), locator.orElseThrow()));
    }

    private byte[] locate(byte[] row, Field field) {
        if (!field.isVariable()) {
            OptionalLong reused = HeapRoom.idFor(database.tree(table.base()), row);
            return field.replacedIn(
                    row,
                    reused.isPresent()
                            ? Value.of(reused.getAsLong())
                            : database.counters().nextLocator(field));
        }
        // A row whose key was updated still carries the uniquifier of its old key.
        byte[] plain = field.lengthIn(row) == 0
                ? row
                : new RowBuilder(table.layout()).load(row).setNull(field).build();
        return base.holdsKeyOf(plain)
                ? new RowBuilder(table.layout())
                        .load(plain)
                        .set(field, database.counters().nextLocator(field))
                        .build()
                : plain;
    }

    private KeyOrder keyInTableRows(Index index) {
        return KeyOrder.ascending(index.definition().keyColumnIds().stream()
                .map(table.layout()::field)
                .toList());
    }

    private static boolean differInAny(KeyOrder[] keys, Slice before, Slice after) {
        for (KeyOrder key : keys) {
            if (key.compare(before, after) != 0) {
                return true;
            }
        }
        return false;
    }

    private void pulse() {
        if (++rowsSincePulse == ROWS_PER_PULSE) {
            rowsSincePulse = 0;
            database.observer().pulse();
        }
    }
}

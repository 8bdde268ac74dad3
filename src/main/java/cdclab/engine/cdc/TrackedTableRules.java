package cdclab.engine.cdc;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.Value;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import java.util.stream.Stream;

/** What DDL may do to a tracked table, and what it must tell capture. On any other table these do nothing. */
public record TrackedTableRules(Database database, Table table) {
    public void requireTruncatable(String nameAsTyped) {
        if (table.isTrackedByCdc()) {
            throw CdcErrors.CANNOT_TRUNCATE
                    .raise(nameAsTyped)
                    .explained(
                            "TRUNCATE logs no rows, so capture would have nothing to read. DELETE is captured row by row.");
        }
    }

    public void requireRenamable(Column column) {
        if (isCaptured(column)) {
            throw CdcErrors.COLUMN_IS_REPLICATED.raise(column.name());
        }
    }

    boolean isCaptured(Column column) {
        CdcCatalog catalog = new CdcCatalog(database);
        return instances()
                .flatMap(instance -> catalog.columnsOf(instance).stream())
                .anyMatch(captured -> captured.sourceColumnId() == column.id());
    }

    public void requireDroppable(Index index) {
        if (instances()
                .flatMap(instance -> instance.indexName().stream())
                .anyMatch(name -> Collation.same(name, index.name()))) {
            SqlError error = table.constraintOf(index).isPresent() ? CdcErrors.KEY_IN_USE : CdcErrors.INDEX_IN_USE;
            throw error.raise(index.name(), table.qualifiedName());
        }
    }

    /** The table is as the statement left it. */
    public void announceAlteration(Transaction transaction, String command) {
        if (table.isTrackedByCdc()) {
            database.transactions()
                    .announce(transaction, new CaptureNews.TableAltered(table, command), 2 * command.length());
        }
    }

    public void announceDrop(Transaction transaction) {
        if (table.isTrackedByCdc()) {
            MetadataRows rows = MetadataTable.CHANGE_TABLES.in(database);
            instances()
                    .forEach(instance -> rows.update(
                            transaction, rows.of(instance.changeTableId()).get(0), "has_drop_pending", Value.of(true)));
            database.transactions().announce(transaction, new CaptureNews.TableDropped(table.id()), 0);
        }
    }

    private Stream<CaptureInstance> instances() {
        return new CdcCatalog(database).instancesOf(table.id()).stream();
    }
}

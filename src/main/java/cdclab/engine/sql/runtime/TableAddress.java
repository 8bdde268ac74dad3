package cdclab.engine.sql.runtime;

import cdclab.engine.storage.Storage;
import cdclab.engine.storage.catalog.Table;

/** A table of any database, whatever becomes of its definition. Its id alone would not do: each database counts its own. */
public record TableAddress(int databaseId, int tableId) {
    public static TableAddress of(Located<Table> table) {
        return new TableAddress(table.database().id(), table.object().id());
    }

    public boolean existsIn(Storage storage) {
        return storage.find(databaseId)
                .flatMap(database -> database.catalog().find(Table.class, tableId))
                .isPresent();
    }
}

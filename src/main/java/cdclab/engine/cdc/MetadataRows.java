package cdclab.engine.cdc;

import cdclab.engine.core.Slice;
import cdclab.engine.core.Value;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.RowUpdates;
import cdclab.engine.storage.TableReader;
import cdclab.engine.storage.TableWriter;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.Field;
import cdclab.engine.storage.row.RowBuilder;
import cdclab.engine.storage.tree.KeyRange;
import java.util.List;

/** Reads and writes one metadata table by column name. Reads take no locks. */
record MetadataRows(Database database, Table table) {
    TableReader reader() {
        return TableReader.unlocked(database, table);
    }

    Field field(String column) {
        return ShippedTable.fieldOf(table, column);
    }

    Value get(byte[] row, String column) {
        return field(column).read(row);
    }

    /** The rows that belong to one change table. */
    List<byte[]> of(int changeTableId) {
        return reader().rows(KeyRange.startingWith(List.of(Value.of(changeTableId))));
    }

    /** Takes a value for each column, in order. */
    void insert(Transaction transaction, Value... values) {
        RowBuilder row = new RowBuilder(table.layout());
        for (int i = 0; i < values.length; i++) {
            int id = i + 1;
            row.set(
                    table.field(table.findColumn(id)
                            .orElseThrow(() -> CdcErrors.METADATA_DAMAGED
                                    .raise()
                                    .explained(table.qualifiedName() + " has lost a column."))),
                    values[i]);
        }
        new TableWriter(database, transaction, table).insert(row);
    }

    void update(Transaction transaction, byte[] row, String column, Value value) {
        byte[] changed = new RowBuilder(table.layout())
                .load(row)
                .set(field(column), value)
                .build();
        RowUpdates one = new RowUpdates();
        one.append(Slice.of(row), Slice.of(changed));
        new TableWriter(database, transaction, table).update(one);
    }

    void delete(Transaction transaction, List<byte[]> rows) {
        rows.forEach(new TableWriter(database, transaction, table)::delete);
    }
}

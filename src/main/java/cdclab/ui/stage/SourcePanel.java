package cdclab.ui.stage;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.LogRecord;
import cdclab.engine.log.Lsn;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.Field;
import cdclab.engine.storage.tree.BTree;
import cdclab.engine.storage.tree.KeyRange;
import cdclab.lab.view.Subject;
import cdclab.ui.grid.GridCell;
import cdclab.ui.grid.GridContent;
import cdclab.ui.grid.GridContent.GridColumn;
import cdclab.ui.session.Moment;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** The source table, uncommitted rows included. It marks the row of the followed record, or else the one last written. */
final class SourcePanel extends TablePanel {
    private Optional<Lsn> lastWritten = Optional.empty();

    SourcePanel() {
        grid.setId("source");
    }

    void show(Moment moment, Optional<Lsn> followed) {
        Subject subject = moment.subject();
        Database database = subject.database();
        if (subject.table().isEmpty()) {
            describe(database.name(), List.of("no tables"));
            grid.setEmptyText("Create a table, and it appears here.");
            grid.show(GridContent.EMPTY);
            return;
        }
        Table table = subject.table().get();
        List<String> facts = sizeOf(database, table);
        facts.add("in " + database.name());
        describe(table.qualifiedName(), facts);
        grid.setEmptyText("No rows");

        boolean wrote = noteLastWrite(moment, table);
        BTree rows = database.tree(table.base());
        int marked = followed.or(() -> lastWritten)
                .flatMap(subject::record)
                .map(record -> rowOf(record, table, rows))
                .orElse(-1);
        grid.show(GridContent.of(
                        rows.rowCount(),
                        table.columns().stream()
                                .map(column -> columnOf(table, column, rows))
                                .toList())
                .marking(row -> row == marked));
        if (wrote || followed.isPresent()) {
            grid.reveal(marked);
        }
    }

    private boolean noteLastWrite(Moment moment, Table table) {
        Optional<EngineEvent.RowsWritten> written = moment.events(EngineEvent.RowsWritten.class).stream()
                .filter(event -> event.tableId() == table.id())
                .findFirst();
        // The last records of a statement may be those of its other indexes.
        written.ifPresent(event -> lastWritten = LongStream.iterate(
                        event.toPosition() - 1, position -> position >= event.fromPosition(), position -> position - 1)
                .limit(100)
                .mapToObj(moment.subject()::record)
                .flatMap(Optional::stream)
                .filter(record -> isRowOf(record, table))
                .findFirst()
                .map(LogRecord::lsn));
        return written.isPresent();
    }

    private static boolean isRowOf(LogRecord record, Table table) {
        return record.subject() instanceof Index index
                && index.treeId() == table.base().treeId()
                && (record.before() != null || record.after() != null);
    }

    /** Where the row with a record's key stands now, or -1. */
    private static int rowOf(LogRecord record, Table table, BTree rows) {
        byte[] row = record.after() != null ? record.after() : record.before();
        if (row == null || !isRowOf(record, table)) {
            return -1;
        }
        KeyRange key = KeyRange.startingWith(table.base().order().parts().stream()
                .map(part -> part.field().read(row))
                .toList());
        return rows.rowsIn(key) == 0 ? -1 : (int) rows.rowsBefore(key);
    }

    private static GridColumn columnOf(Table table, Column column, BTree rows) {
        if (!column.isStored()) {
            return new GridColumn(column.name(), false, row -> GridCell.styled("computed", "quiet"));
        }
        Field field = table.field(column);
        return GridColumn.ofValues(column.name(), column.type(), row -> field.read(rows.rowAt(row)));
    }
}

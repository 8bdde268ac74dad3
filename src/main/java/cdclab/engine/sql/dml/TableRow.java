package cdclab.engine.sql.dml;

import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.query.ReadLocking;
import cdclab.engine.sql.query.Scope;
import cdclab.engine.sql.query.Source;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.catalog.Table;
import java.util.List;

/** A slot for one row of a table, against which the table's own formulas and checks are bound. */
public final class TableRow {
    private final Source source;
    private final Scope scope;

    public TableRow(Binder binder, Located<Table> table) {
        source = Source.ofTable(
                binder,
                ObjectName.of(table.object().name()),
                new Source.StoredRows(table.database(), table.object(), ReadLocking.PLAIN));
        scope = binder.scope().with(List.of(source));
    }

    Source source() {
        return source;
    }

    public int slot() {
        return source.slot();
    }

    public Scope scope() {
        return scope;
    }
}

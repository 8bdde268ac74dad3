package cdclab.engine.sql.dml;

import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.runtime.Output;
import cdclab.engine.storage.RowList;
import cdclab.engine.storage.catalog.Table;
import java.util.List;

/** Fills the table that a SELECT INTO has just made. */
public final class NewTableRows {
    private NewTableRows() {}

    /** The result has a value for every column, the identity included. */
    public static void insert(Site site, Located<Table> table, Output.Rows result) {
        Site own = site.fresh();
        List<String> names = result.names();
        ChangeTarget target = new ChangeTarget(new TableRow(own.binder(), table).source(), names);
        NewRows newRows = new NewRows(own.binder(), target, names);
        RowList rows = new RowList();
        newRows.addResult(result, own.binder().fresh(), rows);
        new ChangeStatement(own, target, ChangePlan.inserting(newRows, table.object()))
                .insert(own.binder().newFrame(), rows);
    }
}

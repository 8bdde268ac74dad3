package cdclab.engine.sql.dml;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.Value;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Language;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.query.BoundQuery;
import cdclab.engine.sql.query.Scope;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.syntax.DataCommand.Clauses;
import cdclab.engine.sql.syntax.DataCommand.DeleteCommand;
import cdclab.engine.sql.syntax.DataCommand.InsertCommand;
import cdclab.engine.sql.syntax.DataCommand.SelectCommand;
import cdclab.engine.sql.syntax.DataCommand.UpdateCommand;
import cdclab.engine.sql.syntax.ObjectName;
import java.util.List;
import java.util.Optional;

/** SELECT, and the registration of the statements that change rows. */
public final class DataStatements {
    private DataStatements() {}

    public static void register(Language language) {
        language.bound(SelectCommand.class, DataStatements::select)
                .bound(InsertCommand.class, (insert, site) -> new InsertStatement(insert, site).bind())
                .bound(UpdateCommand.class, SearchedChanges::update)
                .bound(DeleteCommand.class, SearchedChanges::delete);
    }

    static Scope scopeOf(Clauses clauses, Site site) {
        if (clauses.trackingContext().isPresent()) {
            throw SqlError.NOT_SUPPORTED.raise("WITH CHANGE_TRACKING_CONTEXT");
        }
        return site.binder().scope().withCommonTables(clauses.commonTables());
    }

    private static Action select(SelectCommand select, Site site) {
        BoundQuery query = scopeOf(select.clauses(), site).query(select.query());
        Context context = site.context();
        Optional<ObjectName> into = select.query().firstSelect().into();
        if (into.isPresent()) {
            throw SqlError.NOT_SUPPORTED.raise("SELECT INTO");
        }
        if (query.columns().isEmpty()) {
            return frame -> context.asOneStatement(() -> {
                long[] rows = {0};
                query.rows().forEach(frame, () -> rows[0]++);
                context.session().setRowCount(rows[0]);
            });
        }
        return frame -> context.asOneStatement(() -> {
            List<List<Value>> rows = query.collect(frame);
            context.send(query.resultColumns(), rows);
            context.reportRowCount(rows.size());
        });
    }
}

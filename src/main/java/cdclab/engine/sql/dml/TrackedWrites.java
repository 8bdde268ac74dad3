package cdclab.engine.sql.dml;

import cdclab.engine.cdc.tracking.ChangeRecorder;
import cdclab.engine.cdc.tracking.TrackedChange;
import cdclab.engine.cdc.tracking.TrackedTable;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.TypeFamily;
import cdclab.engine.core.Value;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.DataCommand.ChangeCommand;
import cdclab.engine.sql.syntax.DataCommand.Clauses;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.catalog.SqlModule;
import cdclab.engine.storage.catalog.Table;
import java.util.Optional;
import java.util.Set;

/** Hands a statement's changes to Change Tracking, if their table is tracked. */
final class TrackedWrites {
    private static final SqlError CONTEXT_ON_SELECT = SqlError.ofCompilation(
            22108, "The CHANGE_TRACKING_CONTEXT WITH clause cannot be used with a SELECT statement.");
    private static final SqlError BAD_CONTEXT = SqlError.ofCompilation(
            22109,
            "The \"context\" argument for the CHANGE_TRACKING_CONTEXT WITH clause must be of type varbinary data type with a maximum length of 128.");

    private final Database database;
    private final Optional<TrackedTable> tracked;
    private final Set<Integer> setColumnIds;
    private final Optional<Scalar> context;

    TrackedWrites(Site site, Located<Table> target, ChangePlan plan) {
        database = target.database();
        tracked = TrackedTable.of(database, target.object().id());
        setColumnIds = plan.writtenBy(SqlModule.Event.UPDATE);
        context = site.statement().command() instanceof ChangeCommand change
                ? change.clauses().trackingContext().map(site.binder().scope()::scalar)
                : Optional.empty();
    }

    static void requireValidContext(Clauses clauses, Site site) {
        clauses.trackingContext().map(site.binder().scope()::scalar).ifPresent(context -> {
            if (!(site.statement().command() instanceof ChangeCommand)) {
                throw CONTEXT_ON_SELECT.raise();
            }
            if (!context.isBareNull()
                    && (context.type().family() != TypeFamily.BINARY
                            || context.type().size() > TrackedChange.CONTEXT.size())) {
                throw BAD_CONTEXT.raise();
            }
        });
    }

    void record(Frame frame, Transaction transaction, RowChanges changes) {
        if (tracked.isPresent()) {
            Value given = context.map(value -> value.evaluate(frame)).orElse(Value.NULL);
            new ChangeRecorder(database, transaction, tracked.get(), given)
                    .record(changes.inserted(), changes.updated(), changes.deleted(), setColumnIds);
        }
    }
}

package cdclab.engine.sql.dml;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.runtime.TemporaryTables;
import cdclab.engine.sql.syntax.DataCommand.Target;
import cdclab.engine.storage.TableLock;
import cdclab.engine.storage.TableWriter;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Writes one statement's changes to a table, and holds the table and its children to their constraints. */
final class TableModifier {
    private final Binder binder;
    private final Located<Table> target;
    private final String verb;
    private final RowRules rules;
    private final List<ChildReference> children;

    /** Only constraints on the columns that the statement writes can be broken by it. */
    TableModifier(Binder binder, Located<Table> target, String verb, Set<Integer> writtenColumnIds) {
        this.binder = binder;
        this.target = target;
        this.verb = verb;
        Table table = target.object();
        Predicate<Integer> mayChange = id -> writtenColumnIds.contains(id)
                || (!writtenColumnIds.isEmpty() && table.column(id).isComputed());
        List<Constraint> exposed = table.constraints().stream()
                .filter(constraint -> constraint.rule() instanceof Constraint.Check check
                        ? check.columnIds().isEmpty()
                                || check.columnIds().stream().anyMatch(mayChange)
                        : constraint.rule() instanceof Constraint.ForeignKey key
                                && key.columnIds().stream().anyMatch(mayChange))
                .toList();
        rules = new RowRules(binder, target, exposed, verb);
        children = verb.equals("INSERT")
                ? List.of()
                : ChildReference.allTo(target).stream()
                        .filter(child -> child.key().isEnabled()
                                && (!verb.equals("UPDATE")
                                        || child.key().parentColumnIds().stream()
                                                .anyMatch(mayChange)))
                        .toList();
    }

    /** The whole statement: works out its changes, writes them all or not at all, and reports their number. */
    Action asStatement(Target clause, Function<Frame, RowChanges> work) {
        if (!clause.outputs().isEmpty()) {
            throw SqlError.NOT_SUPPORTED.raise("OUTPUT");
        }
        Context context = binder.context();
        boolean locksTable = clause.table().hints().contains("TABLOCK")
                || clause.table().hints().contains("TABLOCKX");
        return frame -> {
            int[] count = {0};
            Consumer<Transaction> writes = transaction -> {
                target.database()
                        .transactions()
                        .lock(transaction, target.object(), locksTable ? TableLock.EXCLUSIVE : TableLock.INTENT);
                RowChanges changes = work.apply(frame);
                apply(frame, transaction, changes);
                count[0] = changes.count();
            };
            if (TemporaryTables.isVariable(target.object())) {
                context.outsideTransaction(verb, writes);
            } else {
                context.atomically(verb, writes);
            }
            context.reportRowCount(count[0]);
        };
    }

    void apply(Frame frame, Transaction transaction, RowChanges changes) {
        List<byte[]> newRows = rules.isEmpty() ? List.of() : changes.newRows();
        rules.requireChecks(frame, newRows);
        TableWriter writer = new TableWriter(target.database(), transaction, target.object());
        changes.deleted().forEach(writer::delete);
        writer.update(changes.updated());
        changes.inserted().replaceAll(writer::insert);
        writer.finish();
        rules.requireParents(frame, newRows);
        children.forEach(child -> child.follow(binder, frame, transaction, target.object(), changes));
    }
}

package cdclab.engine.sql.dml;

import cdclab.engine.core.Slice;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.query.BoundQuery;
import cdclab.engine.sql.query.Scope;
import cdclab.engine.sql.query.SelectList;
import cdclab.engine.sql.query.Source;
import cdclab.engine.sql.syntax.DataCommand.OutputClause;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.RowList;
import cdclab.engine.storage.catalog.SqlModule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One OUTPUT clause. Its rows go to the client or into a table once the statement has written its own. */
final class OutputRows {
    private static final SqlType ACTION = SqlType.nvarchar(10);

    private final Site site;
    private final Source inserted;
    private final Source deleted;
    private final BoundQuery items;
    private final Optional<Destination> destination;

    private record Destination(ChangeStatement statement, NewRows newRows, Function<Frame, Slice> row) {}

    /** The rows of one execution. */
    final class Pass {
        private final List<Value[]> rows = new ArrayList<>();

        void add(Frame frame, @Nullable Slice before, @Nullable Slice after) {
            frame.hold(deleted.slot(), before);
            frame.hold(inserted.slot(), after);
            items.rows().forEach(frame, () -> rows.add(frame.values(items.slot())));
        }

        void deliver(Frame frame) {
            if (destination.isEmpty()) {
                site.context()
                        .send(
                                items.resultColumns(),
                                rows.stream().map(Arrays::asList).toList());
                return;
            }
            Destination into = destination.get();
            into.newRows.requireIdentityInsertToMatch();
            RowList composed = new RowList();
            Operator.over(rows, items.slot()).forEach(frame, () -> composed.append(into.row.apply(frame)));
            into.statement.insert(frame, composed);
        }
    }

    OutputRows(OutputClause clause, Site site, ChangeTarget target, ChangePlan plan, Scope scope) {
        this.site = site;
        inserted = target.image("inserted", site.binder());
        deleted = target.image("deleted", site.binder());
        List<Source> visible = new ArrayList<>();
        boolean merges = plan.verb().equals("MERGE");
        if (merges || !plan.includes(SqlModule.Event.DELETE)) {
            visible.add(inserted);
        }
        if (merges || !plan.includes(SqlModule.Event.INSERT)) {
            visible.add(deleted);
        }
        items = new SelectList(
                        clause.items(),
                        scope.with(merges ? List.of(action()) : List.of()).qualifying(visible))
                .project(Operator.ONE_ROW);
        destination = clause.into().map(name -> destination(name, clause.columnNames()));
    }

    Pass begin() {
        return new Pass();
    }

    private Source action() {
        Scalar action = Scalar.of(
                ACTION,
                frame -> Value.of(
                        frame.stored(deleted.slot()) == null
                                ? "INSERT"
                                : frame.stored(inserted.slot()) == null ? "DELETE" : "UPDATE"));
        return new Source(
                ObjectName.of(""),
                inserted.slot(),
                List.of(new Source.SourceColumn("$action", () -> action, Optional.empty())),
                inserted.origin(),
                inserted.needs());
    }

    private Destination destination(ObjectName name, List<String> columnNames) {
        ChangeTarget table =
                new ChangeTarget(new TableRow(site.binder(), site.binder().table(name)).source(), columnNames);
        if (SqlModule.triggersOf(table.located().database().catalog(), table.table()).stream()
                .anyMatch(trigger -> trigger.trigger().orElseThrow().isEnabled())) {
            throw DmlErrors.OUTPUT_INTO_TRIGGERS.raise(name);
        }
        NewRows newRows = new NewRows(site.binder(), table, columnNames);
        return new Destination(
                new ChangeStatement(site, table, ChangePlan.inserting(newRows, table.table())),
                newRows,
                newRows.ofColumns(items.columns()));
    }
}

package cdclab.engine.sql.dml;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.query.From;
import cdclab.engine.sql.query.Paging;
import cdclab.engine.sql.query.Scope;
import cdclab.engine.sql.query.Source;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.Condition;
import cdclab.engine.sql.syntax.DataCommand.DeleteCommand;
import cdclab.engine.sql.syntax.DataCommand.Target;
import cdclab.engine.sql.syntax.DataCommand.UpdateCommand;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.sql.syntax.TableSource;
import cdclab.engine.storage.catalog.Table;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;

/** Binds UPDATE and DELETE, which find their rows in the same way. */
final class SearchedChanges {
    private final Scope scope;
    private final Source source;
    private final Located<Table> target;
    private final Operator rows;

    private SearchedChanges(Scope outer, Target clause, Optional<TableSource> fromClause, Optional<Condition> where) {
        ObjectName name = clause.table().name();
        From listed = From.of(fromClause, outer);
        From from = fromClause.isEmpty()
                ? From.of(Optional.of(clause.table()), outer)
                : listed.findTarget(name).isPresent() ? listed : listed.including(clause.table());
        source = from.findTarget(name).orElseThrow();
        if (!(source.origin() instanceof Source.StoredRows stored)) {
            throw SqlError.NOT_SUPPORTED.raise("changing rows through " + name);
        }
        target = new Located<>(stored.database(), stored.table());
        scope = from.scope();
        Operator matches =
                from.sources().size() == 1 ? from.rows(where) : firstMatches(from.rows(where), source.slot());
        rows = Paging.top(matches, clause.top(), outer, from.slots().stream().toArray(), OptionalInt.empty());
    }

    static Action delete(DeleteCommand delete, Site site) {
        SearchedChanges search = new SearchedChanges(
                DataStatements.scopeOf(delete.clauses(), site), delete.target(), delete.from(), delete.where());
        return new TableModifier(site.binder(), search.target, "DELETE", Set.of())
                .asStatement(
                        delete.target(),
                        frame -> search.collect(
                                frame, (row, changes) -> changes.deleted().add(row)));
    }

    static Action update(UpdateCommand update, Site site) {
        SearchedChanges search = new SearchedChanges(
                DataStatements.scopeOf(update.clauses(), site), update.target(), update.from(), update.where());
        RowComposer composer = new RowComposer(site.binder(), search.target, "UPDATE");
        SetClause set =
                new SetClause(update.assignments(), search.target.object(), search.source, search.scope, composer);
        return new TableModifier(site.binder(), search.target, "UPDATE", set.columnIds())
                .asStatement(
                        update.target(),
                        frame -> search.collect(
                                frame, (row, changes) -> changes.updated().add(set.apply(frame, row))));
    }

    private RowChanges collect(Frame frame, BiConsumer<byte[], RowChanges> change) {
        RowChanges changes = new RowChanges();
        rows.forEach(frame, () -> change.accept(Objects.requireNonNull(frame.stored(source.slot())), changes));
        return changes;
    }

    /** A join may meet a row several times, or not at all; it is changed once, by its first match. */
    private static Operator firstMatches(Operator joined, int slot) {
        return (frame, sink) -> {
            Set<byte[]> seen = Collections.newSetFromMap(new IdentityHashMap<>());
            return joined.run(frame, () -> {
                byte[] row = frame.stored(slot);
                return row == null || !seen.add(row) || sink.accept();
            });
        };
    }
}

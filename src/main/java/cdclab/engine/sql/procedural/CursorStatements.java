package cdclab.engine.sql.procedural;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Language;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.query.BoundQuery;
import cdclab.engine.sql.runtime.Cursor;
import cdclab.engine.sql.runtime.Cursors;
import cdclab.engine.sql.runtime.Output;
import cdclab.engine.sql.runtime.Variable;
import cdclab.engine.sql.runtime.Variables;
import cdclab.engine.sql.syntax.CursorCommand.CloseCursor;
import cdclab.engine.sql.syntax.CursorCommand.DeallocateCursor;
import cdclab.engine.sql.syntax.CursorCommand.DeclareCursorVariable;
import cdclab.engine.sql.syntax.CursorCommand.DefineCursor;
import cdclab.engine.sql.syntax.CursorCommand.FetchDirection;
import cdclab.engine.sql.syntax.CursorCommand.FetchRow;
import cdclab.engine.sql.syntax.CursorCommand.OpenCursor;
import cdclab.engine.sql.syntax.DataCommand.SelectCommand;
import cdclab.engine.sql.syntax.Expression.Literal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Cursors. Each reads all its rows when it is opened. */
public final class CursorStatements {
    private static final SqlError ALREADY_OPEN = SqlError.ofStatement(16905, "The cursor is already open.");
    private static final SqlError FORWARD_ONLY =
            SqlError.ofStatement(16911, "fetch: The fetch type %s cannot be used with forward only cursors.");
    private static final SqlError NAME_TAKEN =
            SqlError.ofStatement(16915, "A cursor with the name '%s' already exists.");
    private static final SqlError NO_SUCH_CURSOR =
            SqlError.ofStatement(16916, "A cursor with the name '%s' does not exist.");
    private static final SqlError NOT_OPEN = SqlError.ofStatement(16917, "Cursor is not open.");
    private static final SqlError WRONG_WIDTH = SqlError.ofStatement(
            16924,
            "Cursorfetch: The number of variables declared in the INTO list must match that of selected columns.");
    private static final SqlError UNALLOCATED =
            SqlError.ofStatement(16950, "The variable '%s' does not currently have a cursor allocated to it.");

    private CursorStatements() {}

    public static void register(Language language) {
        language.declaring(
                        DeclareCursorVariable.class,
                        (declare, site) -> site.binder().variables().reserve(declare.name()))
                .bound(DeclareCursorVariable.class, (declare, site) -> frame -> {})
                .bound(DefineCursor.class, CursorStatements::define)
                .immediate(OpenCursor.class, (open, site) -> open(open.name(), site))
                .immediate(CloseCursor.class, (close, site) -> {
                    Cursor cursor = find(close.name(), site);
                    rowsOf(cursor);
                    holder(close.name(), site).put(close.name(), cursor.holding(Optional.empty()));
                })
                .immediate(DeallocateCursor.class, (deallocate, site) -> {
                    find(deallocate.name(), site);
                    holder(deallocate.name(), site).remove(deallocate.name());
                })
                .bound(FetchRow.class, CursorStatements::fetch);
    }

    private static Action define(DefineCursor cursor, Site site) {
        List<String> traits = cursor.traits();
        for (String trait : List.of("DYNAMIC", "KEYSET")) {
            if (traits.contains(trait)) {
                throw SqlError.NOT_SUPPORTED.raise(trait + " cursor");
            }
        }
        query(cursor.select(), site.binder().fresh());
        boolean isVariable = cursor.name().startsWith("@");
        boolean scrolls = traits.contains("SCROLL") || (traits.contains("STATIC") && !traits.contains("FORWARD_ONLY"));
        Variables variables = site.binder().variables();
        return frame -> {
            Cursors cursors = isVariable || traits.contains("LOCAL")
                    ? variables.cursors()
                    : site.session().cursors();
            if (!isVariable && cursors.find(cursor.name()).isPresent()) {
                throw NAME_TAKEN.raise(cursor.name());
            }
            cursors.put(cursor.name(), new Cursor(cursor.select(), variables.copy(), scrolls, Optional.empty(), 0));
        };
    }

    private static void open(String name, Site site) {
        Cursor cursor = find(name, site);
        if (cursor.result().isPresent()) {
            throw ALREADY_OPEN.raise();
        }
        Binder binder = site.binder().over(cursor.variables());
        BoundQuery query = query(cursor.select(), binder);
        binder.needs().require();
        Output.Rows rows = new Output.Rows(0, query.resultColumns(), query.collect(binder.newFrame()));
        holder(name, site).put(name, cursor.holding(Optional.of(rows)));
        site.session().cursors().setLastOpenedRows(rows.rows().size());
    }

    private static Action fetch(FetchRow fetch, Site site) {
        List<Variable> targets =
                fetch.variables().stream().map(site.binder().variables()::get).toList();
        Scalar offset = Coercion.to(
                SqlType.INT, site.binder().scope().scalar(fetch.offset().orElse(Literal.NULL)));
        return frame -> {
            site.session().cursors().setFetchStatus(-1);
            Cursor cursor = find(fetch.name(), site);
            Output.Rows result = rowsOf(cursor);
            if (!cursor.scrolls() && fetch.direction() != FetchDirection.NEXT) {
                throw FORWARD_ONLY.raise(fetch.direction().name().toLowerCase(Locale.ROOT));
            }
            if (!targets.isEmpty() && targets.size() != result.columns().size()) {
                throw WRONG_WIDTH.raise();
            }
            int position = destination(
                    fetch.direction(),
                    offset.evaluate(frame),
                    cursor.position(),
                    result.rows().size());
            holder(fetch.name(), site).put(fetch.name(), cursor.at(position));
            List<List<Value>> found = position >= 1 && position <= result.rows().size()
                    ? result.rows().subList(position - 1, position)
                    : List.of();
            site.session().cursors().setFetchStatus(found.size() - 1);
            site.session().setRowCount(found.size());
            if (targets.isEmpty()) {
                site.context().sendCounted(result.columns(), found);
            }
            for (int i = 0; i < targets.size() && !found.isEmpty(); i++) {
                targets.get(i)
                        .assign(found.get(0).get(i), result.columns().get(i).type());
            }
        };
    }

    private static int destination(FetchDirection direction, Value offset, int position, int rows) {
        long distance = offset.isNull() ? 0 : offset.asLong();
        long wanted = switch (direction) {
            case NEXT -> position + 1L;
            case PRIOR -> position - 1L;
            case FIRST -> 1;
            case LAST -> rows;
            case ABSOLUTE -> distance < 0 ? rows + 1 + distance : distance;
            case RELATIVE -> position + distance;
        };
        return (int) Math.max(0, Math.min(rows + 1L, wanted));
    }

    private static BoundQuery query(SelectCommand select, Binder binder) {
        return binder.scope().withCommonTables(select.clauses().commonTables()).query(select.query());
    }

    private static Output.Rows rowsOf(Cursor cursor) {
        return cursor.result().orElseThrow(NOT_OPEN::raise);
    }

    private static Cursor find(String name, Site site) {
        return holder(name, site)
                .find(name)
                .orElseThrow(() -> (name.startsWith("@") ? UNALLOCATED : NO_SUCH_CURSOR).raise(name));
    }

    private static Cursors holder(String name, Site site) {
        return Cursors.holding(name, site.binder().variables(), site.session());
    }
}

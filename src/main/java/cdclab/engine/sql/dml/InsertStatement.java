package cdclab.engine.sql.dml;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.query.BoundQuery;
import cdclab.engine.sql.query.Paging;
import cdclab.engine.sql.query.QueryErrors;
import cdclab.engine.sql.query.Scope;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.DataCommand.FromQuery;
import cdclab.engine.sql.syntax.DataCommand.FromValues;
import cdclab.engine.sql.syntax.DataCommand.InsertCommand;
import cdclab.engine.sql.syntax.Expression;
import cdclab.engine.sql.syntax.Expression.DefaultKeyword;
import cdclab.engine.storage.Counters;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Binds an INSERT. */
final class InsertStatement {
    private static final int MOST_VALUES_ROWS = 1000;
    private static final int MOST_BRIEF_ROWS = 16;

    private final InsertCommand insert;
    private final Site site;
    private final Scope scope;
    private final Located<Table> target;
    private final Table table;
    private final List<Column> columns;
    private final RowComposer composer;

    InsertStatement(InsertCommand insert, Site site) {
        this.insert = insert;
        this.site = site;
        scope = DataStatements.scopeOf(insert.clauses(), site);
        target = site.binder().table(insert.target().table().name());
        table = target.object();
        composer = new RowComposer(site.binder(), target, "INSERT");
        columns = insert.columnNames().isEmpty()
                ? table.columns().stream()
                        .filter(column ->
                                !column.isComputed() && column.identity().isEmpty())
                        .toList()
                : writableColumns(table, insert.columnNames());
    }

    /** The columns of a list or a SET clause, none of them twice and none computed. */
    static List<Column> writableColumns(Table table, List<String> names) {
        List<Column> found = new ArrayList<>();
        for (String name : names) {
            Column column = table.findColumn(name).orElseThrow(() -> SqlError.INVALID_COLUMN.raise(name));
            if (found.contains(column) || column.isComputed()) {
                throw (column.isComputed() ? DmlErrors.COMPUTED_COLUMN : DmlErrors.COLUMN_SET_TWICE)
                        .raise(column.name());
            }
            found.add(column);
        }
        return found;
    }

    Action bind() {
        BiConsumer<Frame, List<byte[]>> source = source();
        Set<Integer> allColumnIds = table.columns().stream().map(Column::id).collect(Collectors.toSet());
        Optional<Column> identity = table.identityColumn();
        return new TableModifier(site.binder(), target, "INSERT", allColumnIds).asStatement(insert.target(), frame -> {
            identity.ifPresent(this::requireIdentityInsertToMatch);
            RowChanges changes = new RowChanges();
            source.accept(frame, changes.inserted());
            identity.ifPresent(column -> noteIdentities(column, changes.inserted()));
            return changes;
        });
    }

    private BiConsumer<Frame, List<byte[]>> source() {
        if (insert.source() instanceof FromQuery from) {
            BoundQuery query = scope.query(from.query());
            requireWidth(query.columns().size(), DmlErrors.FEWER_ITEMS, DmlErrors.MORE_ITEMS);
            Function<Frame, byte[]> row = composer.inserting(
                    given(index -> Optional.of(query.columns().get(index))));
            Operator rows = Paging.top(
                    query.rows(), insert.target().top(), scope, new int[] {query.slot()}, OptionalInt.empty());
            return (frame, inserted) -> rows.forEach(frame, () -> inserted.add(row.apply(frame)));
        }
        if (!(insert.source() instanceof FromValues from)
                || insert.target().top().isPresent()) {
            throw SqlError.NOT_SUPPORTED.raise(
                    insert.source() instanceof FromValues ? "INSERT TOP with VALUES" : "INSERT EXEC");
        }
        if (from.rows().size() > MOST_VALUES_ROWS) {
            throw DmlErrors.TOO_MANY_ROWS.raise();
        }
        if (from.rows().stream()
                .anyMatch(row -> row.size() != from.rows().get(0).size())) {
            throw QueryErrors.UNEVEN_ROWS.raise();
        }
        if (from.rows().size() > MOST_BRIEF_ROWS) {
            site.binder().mayRunLong();
        }
        List<Function<Frame, byte[]>> rows =
                from.rows().stream().map(this::valuesRow).toList();
        return (frame, inserted) -> rows.forEach(row -> inserted.add(row.apply(frame)));
    }

    private Function<Frame, byte[]> valuesRow(List<Expression> values) {
        if (values.isEmpty()) {
            return composer.inserting(Map.of());
        }
        requireWidth(values.size(), DmlErrors.FEWER_VALUES, DmlErrors.MORE_VALUES);
        return composer.inserting(given(index -> values.get(index) instanceof DefaultKeyword
                ? Optional.empty()
                : Optional.of(scope.scalar(values.get(index)))));
    }

    private Map<Column, Scalar> given(IntFunction<Optional<Scalar>> valueAt) {
        Map<Column, Scalar> given = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Optional<Scalar> value = valueAt.apply(i);
            if (column.type().kind() != TypeKind.TIMESTAMP) {
                value.ifPresent(scalar -> given.put(column, scalar));
            } else if (value.isPresent() && !value.get().isBareNull()) {
                throw DmlErrors.ROWVERSION_INSERTED.raise();
            }
        }
        return given;
    }

    private void requireWidth(int width, SqlError tooFew, SqlError tooMany) {
        if (width == columns.size()) {
            return;
        }
        if (!insert.columnNames().isEmpty()) {
            throw (width < columns.size() ? tooFew : tooMany).raise();
        }
        throw width == columns.size() + 1 && table.identityColumn().isPresent()
                ? DmlErrors.IDENTITY_NEEDS_LIST.raise(insert.target().table().name())
                : DmlErrors.WRONG_VALUE_COUNT.raise();
    }

    private void requireIdentityInsertToMatch(Column identity) {
        boolean given = columns.contains(identity);
        if (given != (site.session().identityInsertTableId() == table.id())) {
            throw (given ? DmlErrors.IDENTITY_GIVEN : DmlErrors.IDENTITY_NOT_GIVEN).raise(table.name());
        }
    }

    /** A value given by hand moves the counter on, but never back. */
    private void noteIdentities(Column column, List<byte[]> rows) {
        if (rows.isEmpty()) {
            return;
        }
        Field field = table.field(column);
        Value last = Value.of(field.read(rows.get(rows.size() - 1)).asDecimal());
        site.session().setLastIdentity(last);
        site.binder().variables().setScopeIdentity(last);
        if (columns.contains(column)) {
            Counters counters = target.database().counters();
            Column.Identity identity = column.identity().orElseThrow();
            long start = counters.lastIdentity(table.id()).orElse(identity.seed() - identity.step());
            LongStream values =
                    rows.stream().mapToLong(row -> field.read(row).asDecimal().longValue());
            counters.setLastIdentity(table.id(), values.reduce(start, identity.step() > 0 ? Math::max : Math::min));
        }
    }
}

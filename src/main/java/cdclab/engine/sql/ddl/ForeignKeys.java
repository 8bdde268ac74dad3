package cdclab.engine.sql.ddl;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.syntax.TableBody.ReferenceRule;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Constraint.ForeignKey;
import cdclab.engine.storage.catalog.Constraint.ReferentialAction;
import cdclab.engine.storage.catalog.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns a foreign key as written into one that its two tables can bear. */
record ForeignKeys(TableEdit edit) {
    private static final SqlError LENGTH_DIFFERS = SqlError.ofStatement(
            1753,
            "Column '%s' is not the same length or scale as referencing column '%s' in foreign key '%s'. Columns participating in a foreign key relationship must be defined with the same length and scale.");
    private static final SqlError CANNOT_SET_NULL = SqlError.ofStatement(
            1761,
            "Cannot create the foreign key \"%s\" with the SET NULL referential action, because one or more referencing columns are not nullable.");
    private static final SqlError NO_PRIMARY_KEY = SqlError.ofStatement(
            1773,
            "Foreign key '%s' has implicit reference to object '%s' which does not have a primary key defined on it.");
    private static final SqlError COUNT_DIFFERS = SqlError.ofStatement(
            8139,
            "Number of referencing columns in foreign key differs from number of referenced columns, table '%s'.");
    private static final SqlError NO_PARENT_TABLE =
            SqlError.ofStatement(1767, "Foreign key '%s' references invalid table '%s'.");
    private static final SqlError NO_CHILD_COLUMN =
            SqlError.ofStatement(1769, "Foreign key '%s' references invalid column '%s' in referencing table '%s'.");
    private static final SqlError NO_PARENT_COLUMN =
            SqlError.ofStatement(1770, "Foreign key '%s' references invalid column '%s' in referenced table '%s'.");
    private static final SqlError NO_PARENT_KEY = SqlError.ofStatement(
            1776,
            "There are no primary or candidate keys in the referenced table '%s' that match the referencing column list in the foreign key '%s'.");
    private static final SqlError REFERENCE_TYPE_DIFFERS = SqlError.ofStatement(
            1778, "Column '%s' is not the same data type as referencing column '%s' in foreign key '%s'.");
    private static final SqlError CASCADE_CYCLE = SqlError.ofStatement(
            1785,
            "Introducing FOREIGN KEY constraint '%s' on table '%s' may cause cycles or multiple cascade paths. Specify ON DELETE NO ACTION"
                    + " or ON UPDATE NO ACTION, or modify other FOREIGN KEY constraints.");

    /** A foreign key, and the table that has it. */
    private record Link(int childId, ForeignKey key) {}

    ForeignKey define(ReferenceRule reference) {
        Table table = edit.table();
        String name = nameOf(reference);
        Table parent = edit.objects()
                .findOwn(Table.class, reference.parent())
                .filter(found -> found.database().equals(edit.database()))
                .orElseThrow(() -> NO_PARENT_TABLE.raise(name, reference.parent()))
                .object();
        List<Column> columns = columnsOf(table, reference.columns(), NO_CHILD_COLUMN, name);
        List<Integer> parentIds = referencedIds(reference, parent);
        for (int i = 0; i < columns.size(); i++) {
            Column referenced = parent.column(parentIds.get(i));
            Column column = columns.get(i);
            if (!referenced.type().equals(column.type())) {
                throw (referenced.type().kind() == column.type().kind() ? LENGTH_DIFFERS : REFERENCE_TYPE_DIFFERS)
                        .raise(parent.name() + "." + referenced.name(), table.name() + "." + column.name(), name);
            }
            if (!column.nullable()
                    && (reference.onDelete() == ReferentialAction.SET_NULL
                            || reference.onUpdate() == ReferentialAction.SET_NULL)) {
                throw CANNOT_SET_NULL.raise(name);
            }
        }
        ForeignKey key = new ForeignKey(
                columns.stream().map(Column::id).toList(),
                parent.id(),
                parentIds,
                reference.onDelete(),
                reference.onUpdate(),
                true);
        if (reachesATableTwice(key, ForeignKey::onDelete) || reachesATableTwice(key, ForeignKey::onUpdate)) {
            throw CASCADE_CYCLE.raise(name, table.name());
        }
        return key;
    }

    /** What SQL Server prints in place of defining a temporary table's foreign key. */
    String skipping(ReferenceRule reference) {
        return "Skipping FOREIGN KEY constraint '" + nameOf(reference)
                + "' definition for temporary table. FOREIGN KEY constraints are not enforced on local or global temporary tables.";
    }

    private String nameOf(ReferenceRule reference) {
        return reference.name().orElse("FK__" + edit.table().name().replaceFirst("_{2,}\\p{XDigit}{12}$", ""));
    }

    private List<Integer> referencedIds(ReferenceRule reference, Table parent) {
        String name = nameOf(reference);
        List<Integer> ids = reference.parentColumns().isEmpty()
                ? parent.primaryKey()
                        .orElseThrow(() -> NO_PRIMARY_KEY.raise(name, reference.parent()))
                        .definition()
                        .keyColumnIds()
                : columnsOf(parent, reference.parentColumns(), NO_PARENT_COLUMN, name).stream()
                        .map(Column::id)
                        .toList();
        if (ids.size() != reference.columns().size()) {
            throw COUNT_DIFFERS.raise(edit.table().name());
        }
        if (parent.indexDefinitions().stream()
                .noneMatch(index ->
                        index.isUnique() && Set.copyOf(index.keyColumnIds()).equals(Set.copyOf(ids)))) {
            throw NO_PARENT_KEY.raise(reference.parent(), name);
        }
        return ids;
    }

    /** The actions that any one DELETE or UPDATE sets off must form a tree. */
    private boolean reachesATableTwice(ForeignKey added, Function<ForeignKey, ReferentialAction> action) {
        if (action.apply(added) == ReferentialAction.NO_ACTION) {
            return false;
        }
        Stream<Link> existing = edit.database().catalog().all(Table.class).stream()
                .flatMap(child -> child.constraints().stream()
                        .flatMap(constraint -> constraint.rule() instanceof ForeignKey key
                                ? Stream.of(new Link(child.id(), key))
                                : Stream.empty()));
        Map<Integer, List<Link>> byParent = Stream.concat(
                        existing, Stream.of(new Link(edit.table().id(), added)))
                .filter(link -> action.apply(link.key) != ReferentialAction.NO_ACTION)
                .collect(Collectors.groupingBy(link -> link.key.parentTableId()));
        for (int start : byParent.keySet()) {
            Set<Integer> reached = new HashSet<>(Set.of(start));
            Deque<Integer> changed = new ArrayDeque<>(reached);
            while (!changed.isEmpty()) {
                for (Link link : byParent.getOrDefault(changed.remove(), List.of())) {
                    if (!reached.add(link.childId)) {
                        return true;
                    }
                    if (action.apply(link.key) == ReferentialAction.CASCADE) {
                        changed.add(link.childId);
                    }
                }
            }
        }
        return false;
    }

    private static List<Column> columnsOf(Table table, List<String> names, SqlError ifMissing, String keyName) {
        return names.stream()
                .map(name -> table.findColumn(name)
                        .filter(Column::isStored)
                        .orElseThrow(() -> ifMissing.raise(keyName, name, table.name())))
                .toList();
    }
}

package cdclab.engine.sql.ddl;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.sql.dml.ChildReference;
import cdclab.engine.sql.syntax.Option;
import cdclab.engine.sql.syntax.TableBody.IndexKind;
import cdclab.engine.sql.syntax.TableBody.IndexRule;
import cdclab.engine.sql.syntax.TableBody.IndexedColumn;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.IndexDefinition;
import cdclab.engine.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds and drops a table's indexes, and the key constraints that they enforce. */
record Indexes(TableEdit edit) {
    private static final int LONGEST_CLUSTERED_KEY = 900;
    private static final int LONGEST_OTHER_KEY = 1700;

    /** A primary key is clustered unless the table has, or is about to get, another clustered index. */
    void add(IndexRule rule, boolean anotherWillBeClustered) {
        for (Option option : rule.options()) {
            // Compression would change sizes. The options that are not read here only tune what the lab does not have.
            if (option.name().equals("DATA_COMPRESSION") && !option.word().equals("NONE")) {
                throw SqlError.NOT_SUPPORTED.raise(option.name());
            }
        }
        if (Option.find(rule.options(), "DROP_EXISTING").filter(Option::isOn).isPresent()) {
            String name = rule.name().orElse("");
            Index existing = edit.table()
                    .findIndex(name)
                    .orElseThrow(() -> DdlErrors.NO_INDEX_TO_REPLACE.raise(
                            name, edit.table().qualifiedName()));
            if (edit.table().constraintOf(existing).isPresent()) {
                requireSameDefinition(existing, rule);
                return;
            }
            drop(existing);
        }
        boolean ignoresDuplicates = Option.find(rule.options(), "IGNORE_DUP_KEY")
                .filter(Option::isOn)
                .isPresent();
        if (ignoresDuplicates && rule.kind() == IndexKind.PLAIN_INDEX) {
            throw DdlErrors.IGNORES_WITHOUT_UNIQUE.raise();
        }
        Table table = edit.table();
        boolean isPrimary = rule.kind() == IndexKind.PRIMARY_KEY;
        boolean isHeap = table.base().definition().isHeap();
        boolean clustered = rule.clustered().orElse(isPrimary && isHeap && !anotherWillBeClustered);
        if (isPrimary && table.primaryKey().isPresent()) {
            throw DdlErrors.SECOND_PRIMARY_KEY.raise(table.name());
        }
        if (clustered && !isHeap) {
            throw DdlErrors.SECOND_CLUSTERED.raise(
                    table.qualifiedName(), table.base().name());
        }
        int id = clustered
                ? IndexDefinition.CLUSTERED_ID
                : 1 + table.indexes().stream().mapToInt(Index::id).reduce(IndexDefinition.CLUSTERED_ID, Math::max);
        Optional<Constraint> constraint = isPrimary || rule.kind() == IndexKind.UNIQUE_CONSTRAINT
                ? Optional.of(edit.newConstraint(rule.name(), new Constraint.Key(isPrimary, id)))
                : Optional.empty();
        String name = constraint.map(Constraint::name).or(rule::name).orElseThrow();
        if (table.findIndex(name).isPresent()) {
            throw DdlErrors.INDEX_NAME_TAKEN.raise(name, table.qualifiedName());
        }
        requireShortKey(table, rule, name, clustered);
        for (String column : rule.included()) {
            if (rule.keys().stream().anyMatch(key -> Collation.same(key.name(), column))) {
                throw DdlErrors.KEY_COLUMN_TWICE.raise(column);
            }
        }
        List<Integer> included = rule.included().stream()
                .map(column -> storedColumn(table, column).id())
                .toList();
        edit.editor()
                .addIndex(
                        constraint.map(table::plus).orElse(table),
                        new IndexDefinition(
                                id,
                                name,
                                rule.kind() != IndexKind.PLAIN_INDEX,
                                keyOf(table, rule),
                                included,
                                ignoresDuplicates));
    }

    /** Drops an index with the constraint that it enforces, unless capture or a foreign key relies on it. */
    void drop(Index index) {
        Table table = edit.table();
        edit.cdcRules().requireDroppable(index);
        for (ChildReference reference : ChildReference.allTo(edit.located())) {
            if (Set.copyOf(reference.key().parentColumnIds())
                            .equals(Set.copyOf(index.definition().keyColumnIds()))
                    && index.definition().isUnique()) {
                throw DdlErrors.KEY_REFERENCED.raise(
                        index.name(),
                        reference.child().object().name(),
                        reference.constraint().name());
            }
        }
        List<Constraint> others = new ArrayList<>(table.constraints());
        table.constraintOf(index).ifPresent(others::remove);
        edit.editor().dropIndex(table.withConstraints(others), index);
    }

    /** A constraint outlives DROP_EXISTING, so its index can only be built again as it is. */
    private void requireSameDefinition(Index existing, IndexRule rule) {
        if (rule.kind() == IndexKind.PLAIN_INDEX
                || !keyOf(edit.table(), rule).stream()
                        .map(IndexDefinition.KeyColumn::columnId)
                        .toList()
                        .equals(existing.definition().keyColumnIds())) {
            throw DdlErrors.BREAKS_CONSTRAINT.raise(existing.name());
        }
        if (!rule.included().isEmpty()
                || rule.clustered().orElse(false) != (existing.id() == IndexDefinition.CLUSTERED_ID)) {
            throw SqlError.NOT_SUPPORTED.raise("DROP_EXISTING that changes the index of a constraint");
        }
    }

    private static List<IndexDefinition.KeyColumn> keyOf(Table table, IndexRule rule) {
        List<IndexDefinition.KeyColumn> keys = new ArrayList<>();
        for (IndexedColumn key : rule.keys()) {
            Column column = storedColumn(table, key.name());
            if (column.type().isLarge()) {
                throw DdlErrors.BAD_KEY_TYPE.raise(column.name(), table.qualifiedName());
            }
            if (rule.kind() == IndexKind.PRIMARY_KEY && column.nullable()) {
                throw DdlErrors.NULLABLE_PRIMARY_KEY.raise(table.name());
            }
            if (keys.stream().anyMatch(earlier -> earlier.columnId() == column.id())) {
                throw DdlErrors.KEY_COLUMN_TWICE.raise(column.name());
            }
            keys.add(new IndexDefinition.KeyColumn(column.id(), key.descending()));
        }
        return keys;
    }

    private static Column storedColumn(Table table, String name) {
        Column column = table.findColumn(name).orElseThrow(() -> DdlErrors.NO_COLUMN_TO_INDEX.raise(name));
        if (!column.isStored()) {
            throw SqlError.NOT_SUPPORTED.raise("an index on a computed column that is not PERSISTED");
        }
        return column;
    }

    private static void requireShortKey(Table table, IndexRule rule, String name, boolean clustered) {
        int limit = clustered ? LONGEST_CLUSTERED_KEY : LONGEST_OTHER_KEY;
        int fixedBytes = keyOf(table, rule).stream()
                .map(key -> table.column(key.columnId()).type())
                .filter(type -> !type.kind().isVariableLength())
                .mapToInt(SqlType::maxBytes)
                .sum();
        if (fixedBytes > limit) {
            throw DdlErrors.KEY_TOO_LONG.raise(name, fixedBytes, clustered ? "clustered" : "nonclustered", limit);
        }
    }
}

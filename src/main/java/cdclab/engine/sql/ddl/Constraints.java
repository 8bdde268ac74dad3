package cdclab.engine.sql.ddl;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.dml.ChildReference;
import cdclab.engine.sql.dml.RowRules;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.DefinitionCommand.SwitchConstraints;
import cdclab.engine.sql.syntax.TableBody.CheckRule;
import cdclab.engine.sql.syntax.TableBody.DefaultRule;
import cdclab.engine.sql.syntax.TableBody.IndexRule;
import cdclab.engine.sql.syntax.TableBody.ReferenceRule;
import cdclab.engine.sql.syntax.TableBody.RuleDefinition;
import cdclab.engine.storage.TableReader;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.Constraint.ForeignKey;
import cdclab.engine.storage.catalog.Constraint.ReferentialAction;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.tree.KeyRange;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Adds, switches and drops a table's constraints. */
record Constraints(TableEdit edit) {
    /** Keys come first, so that a foreign key can refer to one of the same statement. */
    void add(List<RuleDefinition> rules, boolean checksExistingRows) {
        List<IndexRule> indexes = rules.stream()
                .filter(IndexRule.class::isInstance)
                .map(IndexRule.class::cast)
                .toList();
        boolean anyClustered =
                indexes.stream().anyMatch(index -> index.clustered().orElse(false));
        indexes.forEach(index -> new Indexes(edit).add(index, anyClustered));
        for (RuleDefinition rule : rules) {
            if (!(rule instanceof IndexRule)) {
                Constraint constraint = edit.newConstraint(rule.name(), ruleOf(rule));
                edit.editor().replace(edit.table().plus(constraint));
                if (checksExistingRows) {
                    checkExistingRows(List.of(constraint));
                }
            }
        }
    }

    void drop(String name, boolean ifExists) {
        Table table = edit.table();
        Optional<Constraint> constraint = table.findConstraint(name);
        if (constraint.isEmpty()) {
            if (!ifExists) {
                throw DdlErrors.NOT_A_CONSTRAINT.raise(name);
            }
        } else if (constraint.get().rule() instanceof Constraint.Key) {
            edit.tracking().objectionToDropping(table, constraint.get()).ifPresent(objection -> {
                throw objection.followedBy(DdlErrors.CONSTRAINT_NOT_DROPPED.raise());
            });
            new Indexes(edit).drop(table.findIndex(name).orElseThrow());
        } else {
            edit.editor()
                    .replace(table.withConstraints(table.constraints().stream()
                            .filter(other -> !other.equals(constraint.get()))
                            .toList()));
        }
    }

    void setEnabled(SwitchConstraints command) {
        Table table = edit.table();
        List<Constraint> named = command.names().isEmpty()
                ? table.constraints()
                : command.names().stream()
                        .map(name ->
                                table.findConstraint(name).orElseThrow(() -> DdlErrors.NOT_A_CONSTRAINT.raise(name)))
                        .toList();
        edit.editor()
                .replace(table.withConstraints(table.constraints().stream()
                        .map(constraint ->
                                named.contains(constraint) ? switched(constraint, command.enables()) : constraint)
                        .toList()));
        if (command.enables() && command.checksExistingRows()) {
            checkExistingRows(
                    named.stream().map(constraint -> switched(constraint, true)).toList());
        }
    }

    private static Constraint switched(Constraint constraint, boolean enabled) {
        Constraint.Rule rule = constraint.rule();
        if (rule instanceof Constraint.Check check) {
            rule = new Constraint.Check(check.condition(), check.columnIds(), enabled);
        } else if (rule instanceof ForeignKey key) {
            rule = new ForeignKey(
                    key.columnIds(),
                    key.parentTableId(),
                    key.parentColumnIds(),
                    key.onDelete(),
                    key.onUpdate(),
                    enabled);
        }
        return new Constraint(constraint.id(), constraint.name(), rule);
    }

    private void checkExistingRows(List<Constraint> constraints) {
        Binder binder = edit.newBinder();
        RowRules rules = new RowRules(binder, edit.located(), constraints, "ALTER TABLE");
        List<byte[]> rows = TableReader.unlocked(edit.database(), edit.table()).rows(KeyRange.ALL);
        rules.requireChecks(binder.newFrame(), rows);
        rules.requireParents(binder.newFrame(), rows);
    }

    private Constraint.Rule ruleOf(RuleDefinition rule) {
        if (rule instanceof CheckRule check) {
            return new Constraint.Check(
                    check.condition(),
                    edit.columnsUsedBy(row -> row.test(SqlParser.condition(check.condition()))),
                    true);
        }
        if (rule instanceof ReferenceRule reference) {
            return foreignKey(reference);
        }
        DefaultRule given = (DefaultRule) rule;
        Column column = edit.table()
                .findColumn(given.column())
                .orElseThrow(() -> SqlError.INVALID_COLUMN.raise(given.column()));
        if (edit.table().defaultOf(column).isPresent()) {
            throw DdlErrors.SECOND_DEFAULT.raise();
        }
        Coercion.to(column.type(), edit.newBinder().scope().scalar(SqlParser.expression(given.expression())));
        return new Constraint.Default(column.id(), given.expression());
    }

    private ForeignKey foreignKey(ReferenceRule reference) {
        Table table = edit.table();
        String name = reference.name().orElse("FK__" + table.name());
        Table parent = edit.objects()
                .findOwn(Table.class, reference.parent())
                .filter(found -> found.database().equals(edit.database()))
                .orElseThrow(() -> DdlErrors.NO_PARENT_TABLE.raise(name, reference.parent()))
                .object();
        List<Column> columns = columnsOf(table, reference.columns(), DdlErrors.NO_CHILD_COLUMN, name);
        List<Integer> parentIds = reference.parentColumns().isEmpty()
                ? parent.primaryKey()
                        .map(key -> key.definition().keyColumnIds())
                        .orElse(List.of())
                : columnsOf(parent, reference.parentColumns(), DdlErrors.NO_PARENT_COLUMN, name).stream()
                        .map(Column::id)
                        .toList();
        if (parentIds.size() != columns.size()
                || parent.indexDefinitions().stream()
                        .noneMatch(index -> index.isUnique()
                                && Set.copyOf(index.keyColumnIds()).equals(Set.copyOf(parentIds)))) {
            throw DdlErrors.NO_PARENT_KEY.raise(reference.parent(), name);
        }
        for (int i = 0; i < columns.size(); i++) {
            Column referenced = parent.column(parentIds.get(i));
            if (referenced.type().kind() != columns.get(i).type().kind()) {
                throw DdlErrors.REFERENCE_TYPE_DIFFERS.raise(
                        parent.name() + "." + referenced.name(),
                        table.name() + "." + columns.get(i).name(),
                        name);
            }
        }
        ForeignKey key = new ForeignKey(
                columns.stream().map(Column::id).toList(),
                parent.id(),
                parentIds,
                reference.onDelete(),
                reference.onUpdate(),
                true);
        if (acts(key) && actionsReach(table, parent.id())) {
            throw DdlErrors.CASCADE_CYCLE.raise(name, table.name());
        }
        return key;
    }

    private boolean actionsReach(Table from, int tableId) {
        return from.id() == tableId
                || ChildReference.allTo(new Located<>(edit.database(), from)).stream()
                        .anyMatch(child ->
                                acts(child.key()) && actionsReach(child.child().object(), tableId));
    }

    private static boolean acts(ForeignKey key) {
        return key.onDelete() != ReferentialAction.NO_ACTION || key.onUpdate() != ReferentialAction.NO_ACTION;
    }

    private static List<Column> columnsOf(Table table, List<String> names, SqlError ifMissing, String keyName) {
        return names.stream()
                .map(name -> table.findColumn(name)
                        .filter(Column::isStored)
                        .orElseThrow(() -> ifMissing.raise(keyName, name, table.name())))
                .toList();
    }
}

package cdclab.engine.sql.ddl;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.TypeKind;
import cdclab.engine.sql.dml.RowRules;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.syntax.DefinitionCommand.SwitchConstraints;
import cdclab.engine.sql.syntax.TableBody.CheckRule;
import cdclab.engine.sql.syntax.TableBody.DefaultRule;
import cdclab.engine.sql.syntax.TableBody.IndexKind;
import cdclab.engine.sql.syntax.TableBody.IndexRule;
import cdclab.engine.sql.syntax.TableBody.ReferenceRule;
import cdclab.engine.sql.syntax.TableBody.RuleDefinition;
import cdclab.engine.storage.TableReader;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.Constraint.ForeignKey;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.tree.KeyRange;
import java.util.List;
import java.util.Optional;

/** Adds, switches and drops a table's constraints. */
record Constraints(TableEdit edit) {
    /** Keys come first, so that a foreign key can refer to one of the same statement. */
    void add(List<RuleDefinition> rules, boolean checksExistingRows) {
        List<IndexRule> indexes = rules.stream()
                .filter(IndexRule.class::isInstance)
                .map(IndexRule.class::cast)
                .toList();
        if (indexes.stream()
                        .filter(index -> index.kind() == IndexKind.PRIMARY_KEY)
                        .count()
                > 1) {
            throw DdlErrors.TWO_PRIMARY_KEYS.raise(edit.table().name());
        }
        boolean anyClustered =
                indexes.stream().anyMatch(index -> index.clustered().orElse(false));
        indexes.forEach(index -> new Indexes(edit).add(index, anyClustered));
        for (RuleDefinition rule : rules) {
            if (rule instanceof ReferenceRule reference && edit.isTemporary()) {
                edit.print(new ForeignKeys(edit).skipping(reference));
            } else if (!(rule instanceof IndexRule)) {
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
                : command.names().stream().map(this::switchable).toList();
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

    private Constraint switchable(String name) {
        Constraint constraint =
                edit.table().findConstraint(name).orElseThrow(() -> DdlErrors.NOT_A_CONSTRAINT.raise(name));
        if (!(constraint.rule() instanceof Constraint.Check || constraint.rule() instanceof ForeignKey)) {
            throw DdlErrors.NOT_SWITCHABLE.raise(name);
        }
        return constraint;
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
            List<Integer> used = edit.columnsUsedBy(row -> row.test(SqlParser.condition(check.condition())));
            check.column()
                    .filter(own -> used.stream()
                            .anyMatch(id ->
                                    !Collation.same(edit.table().column(id).name(), own)))
                    .ifPresent(own -> {
                        throw DdlErrors.CHECKS_OTHER_COLUMN.raise(
                                own, edit.table().name());
                    });
            return new Constraint.Check(check.condition(), used, true);
        }
        if (rule instanceof ReferenceRule reference) {
            return new ForeignKeys(edit).define(reference);
        }
        DefaultRule given = (DefaultRule) rule;
        Column column = edit.table()
                .findColumn(given.column())
                .orElseThrow(() -> SqlError.INVALID_COLUMN.raise(given.column()));
        if (column.identity().isPresent() || column.type().kind() == TypeKind.TIMESTAMP) {
            throw (column.identity().isPresent() ? DdlErrors.DEFAULT_ON_IDENTITY : DdlErrors.DEFAULT_ON_TIMESTAMP)
                    .raise(edit.table().name(), column.name());
        }
        if (edit.table().defaultOf(column).isPresent()) {
            throw DdlErrors.SECOND_DEFAULT.raise();
        }
        Coercion.to(column.type(), edit.newBinder().scope().scalar(SqlParser.expression(given.expression())));
        return new Constraint.Default(column.id(), given.expression());
    }
}

package cdclab.engine.system.catalog;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.cdc.TrackedTableRules;
import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.parser.Lexeme;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.SchemaEditor;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code sp_rename}, for tables and columns. */
public final class Renaming {
    private static final SqlError NOT_FOUND = SqlError.ofStatement(
                    15225,
                    "No item by the name of '%s' could be found in the current database '%s', given that @itemtype was input as '%s'.")
            .withSeverity(11);
    private static final SqlError NAME_IN_USE = SqlError.ofStatement(
                    15335,
                    "Error: The new name '%s' is already in use as a %s name and would cause a duplicate that is not permitted.")
            .withSeverity(11);
    private static final SqlError ENFORCED = SqlError.ofStatement(
            15336, "Object '%s' cannot be renamed because the object participates in enforced dependencies.");
    private static final SqlError NO_NAME = SqlError.ofStatement(
                    15223, "Error: The input parameter 'NewName' is not allowed to be null.")
            .withSeverity(11);

    private Renaming() {}

    public static List<Builtin> all() {
        return List.of(named("sys.sp_rename")
                .describedAs("Renames a table or a column.")
                .parameter("@objname", SqlType.nvarchar(1035))
                .parameter("@newname", SqlType.SYSNAME)
                .optional("@objtype", SqlType.varchar(13))
                .runs(Renaming::rename));
    }

    private static void rename(Call call) {
        String oldName = call.text("@objname").orElse("");
        String newName = call.text("@newname").orElseThrow(NO_NAME::raise);
        String kind = call.text("@objtype").map(Collation::key).orElse("");
        List<String> parts = Names.parseParts(oldName).orElse(List.of(""));
        Table renamed = (kind.isEmpty() || kind.equals("object")
                        ? renamedTable(call, parts, newName)
                        : Optional.<Table>empty())
                .or(() -> kind.isEmpty() || kind.equals("column")
                        ? withRenamedColumn(call, parts, newName)
                        : Optional.empty())
                .orElseThrow(() -> NOT_FOUND.raise(
                        oldName, call.database().name(), call.text("@objtype").orElse("(null)")));
        call.context().print("Caution: Changing any part of an object name could break scripts and stored procedures.");
        call.context()
                .atomically(
                        "user_transaction",
                        transaction -> new SchemaEditor(call.database(), transaction).replace(renamed));
    }

    private static Optional<Table> renamedTable(Call call, List<String> parts, String newName) {
        return tableNamed(call, parts).map(table -> {
            if (!Collation.same(table.name(), newName)
                    && call.database().catalog().isNameTaken(table.schema(), newName)) {
                throw NAME_IN_USE.raise(newName, "object");
            }
            return table.renamed(table.schema(), newName);
        });
    }

    private static Optional<Table> withRenamedColumn(Call call, List<String> parts, String newName) {
        int last = parts.size() - 1;
        return tableNamed(call, parts.subList(0, last))
                .flatMap(table -> table.findColumn(parts.get(last)).map(column -> {
                    new TrackedTableRules(call.database(), table).requireRenamable(column);
                    if (table.findColumn(newName)
                            .filter(other -> other.id() != column.id())
                            .isPresent()) {
                        throw NAME_IN_USE.raise(newName, "COLUMN");
                    }
                    if (isNamedInText(table, column)) {
                        throw ENFORCED.raise(String.join(".", parts));
                    }
                    return table.withColumn(column.renamed(newName));
                }));
    }

    /** Checks and formulas are kept as text, which would no longer find the column. */
    private static boolean isNamedInText(Table table, Column column) {
        Stream<String> checks = table.constraints().stream()
                .flatMap(constraint -> constraint.rule() instanceof Constraint.Check check
                        ? Stream.of(check.condition())
                        : Stream.empty());
        Stream<String> formulas = table.columns().stream()
                .flatMap(other -> other.formula().stream())
                .map(Column.Formula::expression);
        return Stream.concat(checks, formulas)
                .anyMatch(text -> Lexeme.allIn(text).stream()
                        .flatMap(lexeme -> Names.parse(text.substring(lexeme.start(), lexeme.end())).stream())
                        .anyMatch(name -> Collation.same(name.name(), column.name())));
    }

    private static Optional<Table> tableNamed(Call call, List<String> parts) {
        return Optional.of(parts)
                .filter(given -> !given.isEmpty())
                .map(ObjectName::of)
                .flatMap(name ->
                        call.database().catalog().findTable(name.schema().orElse(Schema.DEFAULT), name.name()));
    }
}

package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.Table;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Procedures that describe an object. */
final class HelpProcedures {
    private static final SqlError NO_SUCH_OBJECT = SqlError.ofStatement(
            15009, "The object '%s' does not exist in database '%s' or is invalid for this operation.");

    private HelpProcedures() {}

    static List<Builtin> all() {
        return List.of(
                named("sys.sp_help")
                        .describedAs("An object and, for a table, its columns and indexes.")
                        .parameter("@objname", SqlType.nvarchar(776))
                        .runs(HelpProcedures::help),
                named("sys.sp_helpindex")
                        .describedAs("The indexes of a table.")
                        .parameter("@objname", SqlType.nvarchar(776))
                        .runs(call -> TableFunctions.asTable(find(call))
                                .ifPresent(table -> sendIndexes(call, table.object()))));
    }

    private static Located<ListedObject> find(Call call) {
        String name = call.text("@objname").orElse("");
        return ObjectDirectory.resolve(call, name)
                .orElseThrow(() -> NO_SUCH_OBJECT.raise(name, call.database().name()));
    }

    private static void help(Call call) {
        Located<ListedObject> found = find(call);
        call.send(
                new Shape<ListedObject>()
                        .name("Name", ListedObject::name)
                        .constant("Owner", SYSNAME, Schema.DEFAULT)
                        .name(
                                "Type",
                                object -> Collation.key(object.type().name())
                                        .replace("sql_", "")
                                        .replace('_', ' '))
                        .time("Created_datetime", ListedObject::createdAt),
                List.of(found.object()));
        TableFunctions.asTable(found).map(Located::object).ifPresent(table -> {
            call.send(
                    new Shape<Column>()
                            .name("Column_name", Column::name)
                            .name("Type", column -> column.type().kind().sqlName())
                            .name("Computed", column -> column.isComputed() ? "yes" : "no")
                            .number("Length", SqlType.INT, column -> ListedColumn.maxLength(column.type()))
                            .name(
                                    "Prec",
                                    column -> ifMeasured(column, column.type().size()))
                            .name(
                                    "Scale",
                                    column -> ifMeasured(column, column.type().scale()))
                            .name("Nullable", column -> column.nullable() ? "yes" : "no")
                            .column("Collation", SYSNAME, column -> ListedColumn.collation(column.type())),
                    table.columns());
            sendIndexes(call, table);
        });
    }

    private static String ifMeasured(Column column, int digits) {
        return ListedColumn.precision(column.type()) > 0 ? String.valueOf(digits) : "";
    }

    private static void sendIndexes(Call call, Table table) {
        List<Index> indexes = table.indexes().stream()
                .filter(index -> !index.definition().isHeap())
                .sorted(Comparator.comparing(Index::name, Collation::compare))
                .toList();
        if (indexes.isEmpty()) {
            call.context()
                    .print("The object '" + call.get(0).asText()
                            + "' does not have any indexes, or you do not have permissions.");
            return;
        }
        call.send(
                new Shape<Index>()
                        .name("index_name", Index::name)
                        .text(
                                "index_description",
                                SqlType.varchar(210),
                                index -> (index.definition().isClustered() ? "clustered" : "nonclustered")
                                        + (index.definition().isUnique() ? ", unique" : "")
                                        + (table.isPrimaryKey(index)
                                                ? ", primary key"
                                                : table.constraintOf(index).isPresent() ? ", unique key" : "")
                                        + " located on PRIMARY")
                        .text(
                                "index_keys",
                                SqlType.nvarchar(2126),
                                index -> index.definition().keys().stream()
                                        .map(key ->
                                                table.column(key.columnId()).name() + (key.descending() ? "(-)" : ""))
                                        .collect(Collectors.joining(", "))),
                indexes);
    }
}

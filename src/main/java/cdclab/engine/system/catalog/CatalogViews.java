package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.TINYINT;
import static cdclab.engine.sql.builtin.Shape.DESCRIPTION;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.ObjectType;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.security.Principal;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Securable;
import java.util.List;
import java.util.Map;

/** The catalog views of schemas, objects, tables and columns. */
final class CatalogViews {
    static final SqlType CODE = SqlType.sized(TypeKind.CHAR, 2);

    private CatalogViews() {}

    static List<Builtin> all(ResultColumns results) {
        return List.of(
                named("sys.objects")
                        .describedAs("The objects of the database.")
                        .over(call -> ListedObject.allIn(call), ListedObject.shape()),
                named("sys.schemas")
                        .describedAs("The schemas of the database.")
                        .over(
                                call -> call.database().catalog().all(Schema.class).stream()
                                        .map(schema -> Map.entry(
                                                schema,
                                                Principals.of(call.database()).ownerOf(Securable.of(schema))))
                                        .toList(),
                                new Shape<Map.Entry<Schema, Principal>>()
                                        .name("name", row -> row.getKey().name())
                                        .number(
                                                "schema_id",
                                                INT,
                                                row -> row.getKey().schemaId())
                                        .number(
                                                "principal_id",
                                                INT,
                                                row -> row.getValue().number())),
                named("sys.internal_tables")
                        .describedAs("The tables that Change Tracking keeps for itself.")
                        .over(
                                call -> ListedObject.allIn(call).stream()
                                        .filter(object -> object.type() == ObjectType.INTERNAL_TABLE)
                                        .toList(),
                                ListedObject.shape()
                                        .number(
                                                "internal_type",
                                                SqlType.TINYINT,
                                                table -> table.parentId() == 0 ? 210 : 209)
                                        .text(
                                                "internal_type_desc",
                                                DESCRIPTION,
                                                table -> table.parentId() == 0
                                                        ? "TRACKED_COMMITTED_TRANSACTIONS"
                                                        : "CHANGE_TRACKING")
                                        .number("parent_id", INT, ListedObject::parentId)
                                        .constant("parent_minor_id", INT, 0)),
                tables(),
                named("sys.columns")
                        .describedAs("The columns of the database's tables, views and table-valued functions.")
                        .over(call -> ListedColumn.allIn(call, results), ListedColumn.shape()),
                named("sys.identity_columns")
                        .describedAs("The IDENTITY columns, with the last value that each gave.")
                        .over(
                                call -> TablePart.allIn(
                                        call,
                                        table -> table.identityColumn().stream().toList()),
                                columnShape()
                                        .number(
                                                "seed_value",
                                                BIGINT,
                                                row -> row.part()
                                                        .identity()
                                                        .orElseThrow()
                                                        .seed())
                                        .number(
                                                "increment_value",
                                                BIGINT,
                                                row -> row.part()
                                                        .identity()
                                                        .orElseThrow()
                                                        .step())
                                        .column(
                                                "last_value",
                                                BIGINT,
                                                row -> row.database()
                                                        .counters()
                                                        .lastIdentity(
                                                                row.table().id())
                                                        .map(last -> Value.of(last.longValue()))
                                                        .orElse(Value.NULL))
                                        .off("is_not_for_replication")),
                named("sys.computed_columns")
                        .describedAs("The computed columns, with their formulas.")
                        .over(
                                call -> TablePart.allIn(
                                        call,
                                        table -> table.columns().stream()
                                                .filter(Column::isComputed)
                                                .toList()),
                                columnShape()
                                        .text(
                                                "definition",
                                                SqlType.NVARCHAR_MAX,
                                                row -> definition(row.part()
                                                        .formula()
                                                        .orElseThrow()
                                                        .expression()))
                                        .flag("uses_database_collation", row -> true)
                                        .flag("is_persisted", row -> row.part().isStored())));
    }

    static String definition(String expression) {
        return "(" + expression.strip() + ")";
    }

    private static Shape<TablePart<Column>> columnShape() {
        return new Shape<TablePart<Column>>()
                .including(ListedColumn.shape(), row -> ListedColumn.of(row.table(), row.part()));
    }

    private static Builtin tables() {
        return named("sys.tables")
                .describedAs("The tables of the database.")
                .over(
                        call -> TablePart.ofUserTables(call, List::of),
                        new Shape<TablePart<Table>>()
                                .including(
                                        ListedObject.shape(),
                                        row -> ListedObject.of(
                                                row.database(), row.table().id()))
                                .number(
                                        "lob_data_space_id",
                                        INT,
                                        row -> row.table().columns().stream()
                                                        .anyMatch(column ->
                                                                column.type().isLarge())
                                                ? 1
                                                : 0)
                                .nulls(INT, "filestream_data_space_id")
                                .number(
                                        "max_column_id_used",
                                        INT,
                                        row -> row.table().lastColumnId())
                                .off("lock_on_bulk_load")
                                .flag("uses_ansi_nulls", row -> true)
                                // CDC marks its tables as replication does.
                                .flag("is_replicated", row -> row.table().isTrackedByCdc())
                                .off(
                                        "has_replication_filter",
                                        "is_merge_published",
                                        "is_sync_tran_subscribed",
                                        "has_unchecked_assembly_data")
                                .constant("text_in_row_limit", INT, 0)
                                .off("large_value_types_out_of_row")
                                .flag("is_tracked_by_cdc", row -> row.table().isTrackedByCdc())
                                .constant("lock_escalation", TINYINT, 0)
                                .constant("lock_escalation_desc", DESCRIPTION, "TABLE")
                                .off("is_filetable", "is_memory_optimized")
                                .constant("durability", TINYINT, 0)
                                .constant("durability_desc", DESCRIPTION, "SCHEMA_AND_DATA")
                                .constant("temporal_type", TINYINT, 0)
                                .constant("temporal_type_desc", DESCRIPTION, "NON_TEMPORAL_TABLE")
                                .nulls(INT, "history_table_id")
                                .off("is_remote_data_archive_enabled", "is_external"));
    }
}

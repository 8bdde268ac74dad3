package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.TINYINT;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.Table;
import java.util.List;

/** The catalog views of schemas, objects, tables and columns. */
final class CatalogViews {
    static final SqlType DESCRIPTION = SqlType.nvarchar(60);
    static final SqlType CODE = SqlType.sized(TypeKind.CHAR, 2);

    /** Each of the schemas that every database has is owned by the user of its name and id; dbo owns the others. */
    private static final int LAST_BUILT_IN_SCHEMA = 4;

    private CatalogViews() {}

    static List<Builtin> all() {
        return List.of(
                named("sys.objects")
                        .describedAs("The objects of the database.")
                        .over(call -> ListedObject.allIn(call.database()), ListedObject.shape()),
                named("sys.schemas")
                        .describedAs("The schemas of the database.")
                        .over(
                                call -> call.database().catalog().all(Schema.class),
                                new Shape<Schema>()
                                        .name("name", Schema::name)
                                        .number("schema_id", INT, Schema::schemaId)
                                        .number(
                                                "principal_id",
                                                INT,
                                                schema -> ownsItself(schema) ? schema.schemaId() : 1)),
                tables(),
                named("sys.columns")
                        .describedAs("The columns of the database's tables.")
                        .over(call -> ListedColumn.allIn(call.database()), ListedColumn.shape()),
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

    static boolean ownsItself(Schema schema) {
        return schema.schemaId() <= LAST_BUILT_IN_SCHEMA || schema.name().equals("cdc");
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
                        call -> TablePart.allIn(call, List::of),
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

package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.SMALLINT;
import static cdclab.engine.core.SqlType.TINYINT;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.Table;
import java.util.List;

/** The catalog views of databases, schemas, objects and columns. */
public final class CatalogViews {
    private static final SqlType DESCRIPTION = SqlType.nvarchar(60);

    private CatalogViews() {}

    private record TableColumn(Table table, Column column) {}

    public static List<Builtin> all() {
        return List.of(
                databases(),
                schemas(),
                tables(),
                columns(),
                named("sys.objects")
                        .describedAs("The objects of the database.")
                        .over(call -> ListedObject.allIn(call.database()), objectShape()));
    }

    private static Builtin databases() {
        return named("sys.databases")
                .describedAs("The databases of the server.")
                .over(
                        call -> call.server().storage().databases(),
                        new Shape<Database>()
                                .name("name", Database::name)
                                .number("database_id", INT, Database::id)
                                .time(
                                        "create_date",
                                        database -> database.settings().createdAt())
                                .constant("collation_name", SqlType.SYSNAME, Value.of(Collation.NAME))
                                .constant("state_desc", DESCRIPTION, Value.of("ONLINE"))
                                .number(
                                        "recovery_model",
                                        TINYINT,
                                        database -> database.keeper()
                                                .recoveryModel()
                                                .code())
                                .text(
                                        "recovery_model_desc",
                                        DESCRIPTION,
                                        database -> database.keeper()
                                                .recoveryModel()
                                                .name())
                                .number(
                                        "log_reuse_wait",
                                        TINYINT,
                                        database ->
                                                database.keeper().reuseWait().code())
                                .text(
                                        "log_reuse_wait_desc",
                                        DESCRIPTION,
                                        database ->
                                                database.keeper().reuseWait().name())
                                .flag("is_cdc_enabled", database -> new CdcCatalog(database).isEnabled()));
    }

    private static Builtin schemas() {
        return named("sys.schemas")
                .describedAs("The schemas of the database.")
                .over(
                        call -> call.database().catalog().all(Schema.class),
                        new Shape<Schema>().name("name", Schema::name).number("schema_id", INT, Schema::schemaId));
    }

    static Shape<ListedObject> objectShape() {
        return new Shape<ListedObject>()
                .name("name", ListedObject::name)
                .number("object_id", INT, ListedObject::id)
                .constant("principal_id", INT, Value.NULL)
                .number("schema_id", INT, ListedObject::schemaId)
                .number("parent_object_id", INT, ListedObject::parentId)
                .text(
                        "type",
                        SqlType.sized(TypeKind.CHAR, 2),
                        object -> (object.type().code() + " ").substring(0, 2))
                .text("type_desc", DESCRIPTION, object -> object.type().name())
                .time("create_date", ListedObject::createdAt)
                .flag("is_ms_shipped", ListedObject::isShipped);
    }

    private static Builtin tables() {
        return named("sys.tables")
                .describedAs("The tables of the database.")
                .over(
                        call -> call.database().catalog().all(Table.class).stream()
                                .map(table -> new Located<>(call.database(), table))
                                .toList(),
                        new Shape<Located<Table>>()
                                .including(objectShape(), table -> ListedObject.of(table.database(), table.object()))
                                .number(
                                        "max_column_id_used",
                                        INT,
                                        table -> table.object().lastColumnId())
                                .flag(
                                        "is_tracked_by_cdc",
                                        table -> table.object().isTrackedByCdc()));
    }

    private static Builtin columns() {
        return named("sys.columns")
                .describedAs("The columns of the database's tables.")
                .over(
                        call -> call.database().catalog().all(Table.class).stream()
                                .flatMap(
                                        table -> table.columns().stream().map(column -> new TableColumn(table, column)))
                                .toList(),
                        new Shape<TableColumn>()
                                .number("object_id", INT, row -> row.table.id())
                                .name("name", row -> row.column.name())
                                .number("column_id", INT, row -> row.column.id())
                                .number(
                                        "system_type_id",
                                        TINYINT,
                                        row -> row.column.type().kind().systemTypeId())
                                .number(
                                        "user_type_id",
                                        INT,
                                        row -> row.column.type().kind().systemTypeId())
                                .number(
                                        "max_length",
                                        SMALLINT,
                                        row -> row.column.type().maxBytes())
                                .flag("is_nullable", row -> row.column.nullable())
                                .flag(
                                        "is_identity",
                                        row -> row.column.identity().isPresent())
                                .flag("is_computed", row -> row.column.isComputed()));
    }
}

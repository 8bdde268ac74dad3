package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.NVARCHAR_MAX;
import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.runtime.ObjectFinder;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.catalog.Schema;
import java.util.List;
import java.util.Optional;

/** Functions between the names and the ids of databases, schemas and objects. */
public final class MetadataFunctions {
    private MetadataFunctions() {}

    public static List<Builtin> all() {
        return List.of(
                named("DB_ID")
                        .describedAs("The id of a database, by default the current one.")
                        .optional("name", SYSNAME)
                        .returns(
                                SqlType.SMALLINT,
                                call -> id(call.text("name")
                                        .map(call.server().storage()::find)
                                        .orElse(Optional.of(call.database()))
                                        .map(Database::id))),
                named("DB_NAME")
                        .describedAs("The name of a database, by default the current one.")
                        .optional("id", INT)
                        .returns(SYSNAME, call -> name(databaseOf(call, "id").map(Database::name))),
                named("SCHEMA_ID")
                        .describedAs("The id of a schema.")
                        .optional("name", SYSNAME, Value.of(Schema.DEFAULT))
                        .returns(
                                INT,
                                call -> id(call.database()
                                        .catalog()
                                        .find(Schema.class, call.get(0).asText())
                                        .map(Schema::schemaId))),
                named("SCHEMA_NAME")
                        .describedAs("The name of a schema.")
                        .optional("id", INT, Value.of(1))
                        .returns(
                                SYSNAME,
                                call -> name(call.database().catalog().all(Schema.class).stream()
                                        .filter(schema ->
                                                schema.schemaId() == call.get(0).asInt())
                                        .findFirst()
                                        .map(Schema::name))),
                named("OBJECT_ID")
                        .describedAs("The id of an object, if it exists and is of the type given.")
                        .parameter("name", NVARCHAR_MAX)
                        .optional("type", SYSNAME)
                        .returns(INT, call -> id(objectNamed(call).map(ListedObject::id))),
                named("OBJECT_NAME")
                        .describedAs("The name of an object.")
                        .parameter("id", INT)
                        .optional("database_id", INT)
                        .returns(SYSNAME, call -> name(objectWithId(call).map(ListedObject::name))),
                named("OBJECT_SCHEMA_NAME")
                        .describedAs("The name of an object's schema.")
                        .parameter("id", INT)
                        .optional("database_id", INT)
                        .returns(SYSNAME, call -> name(objectWithId(call).map(ListedObject::schema))));
    }

    private static Optional<Database> databaseOf(Call call, String parameter) {
        return call.find(parameter)
                .map(id -> call.server().storage().find(id.asInt()))
                .orElse(Optional.of(call.database()));
    }

    private static Optional<ListedObject> objectNamed(Call call) {
        ObjectFinder objects = call.context().objects();
        // A temporary table is found only under tempdb's name.
        return Names.parse(call.get(0).asText())
                .filter(name -> !name.isTemporary()
                        || name.database().isPresent()
                        || call.database().id() == Storage.TEMPDB_ID)
                .flatMap(name -> objects.databaseOf(name)
                        .flatMap(database -> ListedObject.allIn(database).stream()
                                .filter(object -> Collation.same(object.name(), objects.storedNameOf(name))
                                        && Collation.same(object.schema(), objects.schemaOf(name)))
                                .findFirst()))
                .filter(object -> call.text("type")
                        .map(type -> Collation.same(type, object.type().code()))
                        .orElse(true));
    }

    private static Optional<ListedObject> objectWithId(Call call) {
        return databaseOf(call, "database_id")
                .flatMap(database -> ListedObject.allIn(database).stream()
                        .filter(object -> object.id() == call.get(0).asInt())
                        .findFirst());
    }

    private static Value id(Optional<Integer> id) {
        return id.map(number -> Value.of(number.longValue())).orElse(Value.NULL);
    }

    private static Value name(Optional<String> name) {
        return Value.of(name.orElse(null));
    }
}

package cdclab.engine.system.module;

import static cdclab.engine.sql.builtin.Shape.DESCRIPTION;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.procedural.DynamicSql;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.ModuleCommand.InlineBody;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.SchemaObject;
import cdclab.engine.storage.catalog.SqlModule;
import cdclab.engine.storage.security.Permission;
import cdclab.engine.storage.security.Securable;
import java.util.List;
import java.util.Optional;

/** What the catalog tells about views, procedures, functions and triggers. */
final class ModuleViews {
    private static final SqlError NO_SUCH_OBJECT = SqlError.ofStatement(
            15009, "The object '%s' does not exist in database '%s' or is invalid for this operation.");
    private static final SqlError NO_TEXT = SqlError.ofStatement(15197, "There is no text for object '%s'.");

    private ModuleViews() {}

    private record TriggerEvent(SqlModule trigger, SqlModule.Event event) {}

    static List<Builtin> all() {
        return List.of(
                DynamicSql.PROCEDURE,
                named("sys.procedures")
                        .describedAs("The stored procedures of the database.")
                        .over(call -> ofKind(call, "procedure"), inSchema()),
                named("sys.views")
                        .describedAs("The views of the database.")
                        .over(
                                call -> ofKind(call, "view"),
                                inSchema()
                                        .flag(
                                                "with_check_option",
                                                view -> ((InlineBody) SqlParser.module(view.object())
                                                                .body())
                                                        .hasCheckOption())),
                triggers(),
                triggerEvents(),
                sqlModules(),
                named("sys.sp_helptext")
                        .describedAs("The definition of a module, line by line.")
                        .parameter("@objname", SqlType.nvarchar(776))
                        .runs(ModuleViews::helpText));
    }

    static List<Builtin> functions() {
        return List.of(named("OBJECT_DEFINITION")
                .describedAs("The text that defines a module.")
                .parameter("object_id", SqlType.INT)
                .returns(
                        SqlType.NVARCHAR_MAX,
                        call -> Value.of(call.database()
                                .catalog()
                                .find(SqlModule.class, call.get(0).asInt())
                                .filter(module -> mayRead(call, module))
                                .flatMap(ModuleViews::textOf)
                                .orElse(null))));
    }

    private static Builtin triggers() {
        return named("sys.triggers")
                .describedAs("The triggers of the database.")
                .over(
                        call -> ofKind(call, "trigger"),
                        identified()
                                .constant("parent_class", SqlType.TINYINT, Value.of(1))
                                .constant("parent_class_desc", DESCRIPTION, Value.of("OBJECT_OR_COLUMN"))
                                .number(
                                        "parent_id",
                                        SqlType.INT,
                                        row -> row.object().parentId())
                                .including(typed(), Located::object)
                                .flag(
                                        "is_disabled",
                                        row -> !row.object()
                                                .trigger()
                                                .orElseThrow()
                                                .isEnabled())
                                .flag("is_not_for_replication", row -> false)
                                .flag("is_instead_of_trigger", row -> false));
    }

    private static Builtin triggerEvents() {
        return named("sys.trigger_events")
                .describedAs("The statements that fire each trigger.")
                .over(
                        call -> ofKind(call, "trigger").stream()
                                .map(Located::object)
                                .flatMap(trigger -> trigger.trigger().orElseThrow().events().stream()
                                        .map(event -> new TriggerEvent(trigger, event)))
                                .toList(),
                        new Shape<TriggerEvent>()
                                .number("object_id", SqlType.INT, row -> row.trigger.id())
                                .number("type", SqlType.INT, row -> switch (row.event) {
                                    case INSERT -> 1;
                                    case UPDATE -> 2;
                                    case DELETE -> 3;
                                })
                                .text("type_desc", DESCRIPTION, row -> row.event.name())
                                .flag("is_first", row -> false)
                                .flag("is_last", row -> false)
                                .constant("event_group_type", SqlType.INT, Value.NULL)
                                .constant("event_group_type_desc", DESCRIPTION, Value.NULL)
                                .flag("is_trigger_event", row -> true));
    }

    private static Builtin sqlModules() {
        return named("sys.sql_modules")
                .describedAs("The text of each module.")
                .over(
                        call -> call.visible(SqlModule.class).stream()
                                .filter(module -> mayRead(call, module))
                                .toList(),
                        new Shape<SqlModule>()
                                .number("object_id", SqlType.INT, SqlModule::id)
                                .column(
                                        "definition",
                                        SqlType.NVARCHAR_MAX,
                                        module -> Value.of(textOf(module).orElse(null)))
                                .flag(
                                        "uses_ansi_nulls",
                                        module -> !module.settings().containsKey("ANSI_NULLS"))
                                .flag(
                                        "uses_quoted_identifier",
                                        module -> !module.settings().containsKey("QUOTED_IDENTIFIER"))
                                .flag(
                                        "is_schema_bound",
                                        module -> SqlParser.module(module)
                                                .options()
                                                .contains("SCHEMABINDING")));
    }

    private static void helpText(Call call) {
        String given = call.text("@objname").orElse("");
        SchemaObject object = Names.parse(given)
                .flatMap(name -> call.database()
                        .catalog()
                        .findObject(call.context().objects().schemaOf(name), name.name()))
                .filter(found -> call.sees(found.id()))
                .orElseThrow(() -> NO_SUCH_OBJECT.raise(given, call.database().name()));
        if (!(object instanceof SqlModule module && mayRead(call, module))) {
            throw NO_TEXT.raise(given);
        }
        textOf(module)
                .ifPresentOrElse(
                        text -> call.send(
                                new Shape<String>().text("Text", SqlType.nvarchar(255), line -> line),
                                text.strip().lines().toList()),
                        () -> call.context().print("The text for object '" + given + "' is encrypted."));
    }

    static Optional<String> textOf(SqlModule module) {
        return SqlParser.module(module).options().contains("ENCRYPTION")
                ? Optional.empty()
                : Optional.of(module.definition());
    }

    private static boolean mayRead(Call call, SqlModule module) {
        return call.rights().has(Permission.VIEW_DEFINITION, Securable.of(module));
    }

    static List<Located<SqlModule>> ofKind(Call call, String kind) {
        return call.visible(SqlModule.class).stream()
                .filter(module -> module.kind().equals(kind))
                .map(module -> new Located<>(call.database(), module))
                .toList();
    }

    private static Shape<Located<SqlModule>> identified() {
        return new Shape<Located<SqlModule>>()
                .name("name", row -> row.object().name())
                .number("object_id", SqlType.INT, row -> row.object().id());
    }

    private static Shape<Located<SqlModule>> inSchema() {
        return identified()
                .constant("principal_id", SqlType.INT, Value.NULL)
                .number(
                        "schema_id",
                        SqlType.INT,
                        row -> row.database()
                                .catalog()
                                .find(Schema.class, row.object().schema())
                                .orElseThrow()
                                .schemaId())
                .constant("parent_object_id", SqlType.INT, Value.of(0))
                .including(typed(), Located::object);
    }

    private static Shape<SqlModule> typed() {
        return new Shape<SqlModule>()
                .text(
                        "type",
                        SqlType.sized(TypeKind.CHAR, 2),
                        module -> (module.type().code() + " ").substring(0, 2))
                .text("type_desc", DESCRIPTION, module -> module.type().name())
                .time("create_date", SqlModule::createdAt)
                .time("modify_date", SqlModule::createdAt)
                .flag("is_ms_shipped", SqlModule::isShipped);
    }
}

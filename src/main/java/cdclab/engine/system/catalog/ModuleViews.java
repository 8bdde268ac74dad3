package cdclab.engine.system.catalog;

import static cdclab.engine.sql.builtin.Shape.DESCRIPTION;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.ModuleCommand.InlineBody;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.SqlModule;
import java.util.List;
import java.util.Optional;

/** What the catalog tells about views, procedures, functions and triggers. */
final class ModuleViews {

    private ModuleViews() {}

    /** A module, with its text if the session may read that. */
    record Defined(Database database, SqlModule module, Optional<String> text) {}

    private record TriggerEvent(SqlModule trigger, SqlModule.Event event) {}

    static List<Builtin> all() {
        return List.of(
                named("sys.procedures")
                        .describedAs("The stored procedures of the database.")
                        .over(call -> ofKind(call, "procedure"), asObject()),
                named("sys.views")
                        .describedAs("The views of the database.")
                        .over(
                                call -> ofKind(call, "view"),
                                asObject().flag("with_check_option", view -> hasCheckOption(view.object()))),
                triggers(),
                triggerEvents(),
                sqlModules());
    }

    private static Builtin triggers() {
        return named("sys.triggers")
                .describedAs("The triggers of the database.")
                .over(
                        call -> ofKind(call, "trigger"),
                        new Shape<Located<SqlModule>>()
                                .name("name", row -> row.object().name())
                                .number(
                                        "object_id",
                                        SqlType.INT,
                                        row -> row.object().id())
                                .constant("parent_class", SqlType.TINYINT, Value.of(1))
                                .constant("parent_class_desc", DESCRIPTION, Value.of("OBJECT_OR_COLUMN"))
                                .number(
                                        "parent_id",
                                        SqlType.INT,
                                        row -> row.object().parentId())
                                .including(triggerTypeAndDates(), Located::object)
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
                        ModuleViews::defined,
                        new Shape<Defined>()
                                .number("object_id", SqlType.INT, row -> row.module.id())
                                .column("definition", SqlType.NVARCHAR_MAX, row -> Value.of(row.text.orElse(null)))
                                .including(
                                        new Shape<SqlModule>()
                                                .flag(
                                                        "uses_ansi_nulls",
                                                        module -> !module.settings()
                                                                .containsKey("ANSI_NULLS"))
                                                .flag(
                                                        "uses_quoted_identifier",
                                                        module -> !module.settings()
                                                                .containsKey("QUOTED_IDENTIFIER"))
                                                .flag(
                                                        "is_schema_bound",
                                                        module -> SqlParser.module(module)
                                                                .options()
                                                                .contains("SCHEMABINDING")),
                                        Defined::module));
    }

    private static List<Located<SqlModule>> ofKind(Call call, String kind) {
        return call.visible(SqlModule.class).stream()
                .filter(module -> module.kind().equals(kind))
                .map(module -> new Located<>(call.database(), module))
                .toList();
    }

    private static Shape<SqlModule> triggerTypeAndDates() {
        return new Shape<SqlModule>()
                .text("type", CatalogViews.CODE, module -> module.type().code())
                .text("type_desc", DESCRIPTION, module -> module.type().name())
                .time("create_date", SqlModule::createdAt)
                .time("modify_date", SqlModule::createdAt)
                .flag("is_ms_shipped", SqlModule::isShipped);
    }

    private static Shape<Located<SqlModule>> asObject() {
        return new Shape<Located<SqlModule>>()
                .including(
                        ListedObject.shape(),
                        row -> ListedObject.of(row.database(), row.object().id()));
    }

    static List<Defined> defined(Call call) {
        return call.visible(SqlModule.class).stream()
                .map(module -> new Defined(call.database(), module, Definitions.textOf(call, call.database(), module)))
                .toList();
    }

    static boolean hasCheckOption(SqlModule view) {
        return ((InlineBody) SqlParser.module(view).body()).hasCheckOption();
    }
}

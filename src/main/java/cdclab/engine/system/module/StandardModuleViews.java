package cdclab.engine.system.module;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Conversions;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.ModuleCommand.InlineBody;
import cdclab.engine.storage.catalog.SqlModule;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Views, procedures and functions as the SQL standard lists them. */
final class StandardModuleViews {
    private static final SqlType DEFINITION = SqlType.nvarchar(4000);

    private StandardModuleViews() {}

    static List<Builtin> all() {
        return List.of(
                named("INFORMATION_SCHEMA.VIEWS")
                        .describedAs("The views of the database, with the start of their text.")
                        .over(
                                call -> ModuleViews.ofKind(call, "view"),
                                names("TABLE")
                                        .column("VIEW_DEFINITION", DEFINITION, StandardModuleViews::definition)
                                        .text(
                                                "CHECK_OPTION",
                                                SqlType.varchar(7),
                                                view -> ((InlineBody) SqlParser.module(view.object())
                                                                        .body())
                                                                .hasCheckOption()
                                                        ? "CASCADE"
                                                        : "NONE")
                                        .constant("IS_UPDATABLE", SqlType.varchar(2), "NO")),
                named("INFORMATION_SCHEMA.ROUTINES")
                        .describedAs("The procedures and functions of the database, with the start of their text.")
                        .over(
                                call -> Stream.of("procedure", "function")
                                        .flatMap(kind -> ModuleViews.ofKind(call, kind).stream())
                                        .toList(),
                                names("SPECIFIC")
                                        .including(names("ROUTINE"), routine -> routine)
                                        .text(
                                                "ROUTINE_TYPE",
                                                SqlType.nvarchar(20),
                                                routine ->
                                                        routine.object().kind().toUpperCase(Locale.ROOT))
                                        .column("ROUTINE_DEFINITION", DEFINITION, StandardModuleViews::definition)
                                        .time(
                                                "CREATED",
                                                routine -> routine.object().createdAt())));
    }

    private static Shape<Located<SqlModule>> names(String prefix) {
        return new Shape<Located<SqlModule>>()
                .name(prefix + "_CATALOG", module -> module.database().name())
                .name(prefix + "_SCHEMA", module -> module.object().schema())
                .name(prefix + "_NAME", module -> module.object().name());
    }

    private static Value definition(Located<SqlModule> module) {
        return Conversions.convert(
                Value.of(ModuleViews.textOf(module.object()).orElse(null)), SqlType.NVARCHAR_MAX, DEFINITION);
    }
}

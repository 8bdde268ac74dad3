package cdclab.engine.system.catalog;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Conversions;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.system.catalog.ModuleViews.Defined;
import java.util.List;
import java.util.Locale;

/** Views, procedures and functions as the SQL standard lists them. */
final class StandardModuleViews {
    private static final SqlType DEFINITION = SqlType.nvarchar(4000);

    private StandardModuleViews() {}

    static List<Builtin> all() {
        return List.of(
                named("INFORMATION_SCHEMA.VIEWS")
                        .describedAs("The views of the database, with the start of their text.")
                        .over(
                                call -> ofKinds(call, "view"),
                                names("TABLE")
                                        .column("VIEW_DEFINITION", DEFINITION, StandardModuleViews::definition)
                                        .text(
                                                "CHECK_OPTION",
                                                SqlType.varchar(7),
                                                view -> ModuleViews.hasCheckOption(view.module()) ? "CASCADE" : "NONE")
                                        .constant("IS_UPDATABLE", SqlType.varchar(2), "NO")),
                named("INFORMATION_SCHEMA.ROUTINES")
                        .describedAs("The procedures and functions of the database, with the start of their text.")
                        .over(
                                call -> ofKinds(call, "procedure", "function"),
                                names("SPECIFIC")
                                        .including(names("ROUTINE"), routine -> routine)
                                        .text(
                                                "ROUTINE_TYPE",
                                                SqlType.nvarchar(20),
                                                routine ->
                                                        routine.module().kind().toUpperCase(Locale.ROOT))
                                        .column("ROUTINE_DEFINITION", DEFINITION, StandardModuleViews::definition)
                                        .time(
                                                "CREATED",
                                                routine -> routine.module().createdAt())));
    }

    private static Shape<Defined> names(String prefix) {
        return new Shape<Defined>()
                .name(prefix + "_CATALOG", row -> row.database().name())
                .name(prefix + "_SCHEMA", row -> row.module().schema())
                .name(prefix + "_NAME", row -> row.module().name());
    }

    private static Value definition(Defined row) {
        return Conversions.convert(Value.of(row.text().orElse(null)), SqlType.NVARCHAR_MAX, DEFINITION);
    }

    private static List<Defined> ofKinds(Call call, String... kinds) {
        return ModuleViews.defined(call).stream()
                .filter(row -> List.of(kinds).contains(row.module().kind()))
                .toList();
    }
}

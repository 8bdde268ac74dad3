package cdclab.engine.system.module;

import cdclab.engine.sql.builtin.Family;
import cdclab.engine.sql.document.JsonFunctions;
import java.util.List;

/** This package's families, the most used first. */
public final class ModuleObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.bare(ScopeFunctions::all, "@@fetch"),
            Family.qualified(ModuleViews::all, "sys.sp_executesql"),
            Family.qualified(StandardModuleViews::all, "information_schema."),
            Family.bare(ModuleViews::functions),
            Family.bare(MessageFunctions::all),
            Family.bare(JsonFunctions::all));

    private ModuleObjects() {}
}

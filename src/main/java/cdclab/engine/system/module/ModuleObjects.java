package cdclab.engine.system.module;

import cdclab.engine.sql.builtin.Family;
import cdclab.engine.sql.document.JsonFunctions;
import java.util.List;

/** This package's families, the most used first. */
public final class ModuleObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.bare(ScopeFunctions::all),
            Family.qualified(ModuleViews::all),
            Family.qualified(StandardModuleViews::all),
            Family.bare(ModuleViews::functions),
            Family.bare(MessageFunctions::all),
            Family.bare(JsonFunctions::all));

    private ModuleObjects() {}
}

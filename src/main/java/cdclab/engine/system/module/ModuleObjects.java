package cdclab.engine.system.module;

import cdclab.engine.sql.builtin.Family;
import cdclab.engine.sql.document.JsonFunctions;
import cdclab.engine.sql.procedural.DynamicSql;
import java.util.List;

/** This package's families, the most used first. */
public final class ModuleObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.bare(ScopeFunctions::all, "@@fetch"),
            Family.qualified(() -> List.of(DynamicSql.PROCEDURE), "sys.sp_executesql"),
            Family.bare(MessageFunctions::all),
            Family.bare(JsonFunctions::all));

    private ModuleObjects() {}
}

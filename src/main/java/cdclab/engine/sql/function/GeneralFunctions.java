package cdclab.engine.sql.function;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class GeneralFunctions {
    public static final List<Family> FAMILIES = List.of(
            Family.bare(Aggregates::all),
            Family.bare(SessionFunctions::all),
            Family.bare(DateFunctions::all, "getdate", "getutc", "sysdate", "sysutc", "dateadd", "datediff"),
            Family.bare(LogicFunctions::all, "isnull", "coalesce"),
            Family.bare(StringFunctions::all),
            Family.bare(MathFunctions::all),
            Family.bare(WindowFunctions::all, "row_number"),
            Family.bare(Concatenation::all, "concat"),
            Family.bare(RandomFunctions::all, "new", "rand"),
            Family.bare(DatePartFunctions::all),
            Family.bare(TextSearchFunctions::all),
            Family.bare(CharacterFunctions::all, "quotename"),
            Family.bare(ConversionFunctions::all),
            Family.bare(HashFunctions::all),
            Family.bare(DateConstructors::all),
            Family.bare(TimeZones::all),
            Family.bare(RowsetFunctions::all, "string_split", "generate_series"),
            Family.qualified(ConversionFunctions::ofSysSchema));

    private GeneralFunctions() {}
}

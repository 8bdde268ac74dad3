package cdclab.engine.sql.function;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class GeneralFunctions {
    public static final List<Family> FAMILIES = List.of(
            Family.bare(Aggregates::all),
            Family.bare(SessionFunctions::all),
            Family.bare(DateFunctions::all),
            Family.bare(LogicFunctions::all),
            Family.bare(StringFunctions::all),
            Family.bare(MathFunctions::all),
            Family.bare(WindowFunctions::all),
            Family.bare(Concatenation::all),
            Family.bare(RandomFunctions::all),
            Family.bare(DatePartFunctions::all),
            Family.bare(TextSearchFunctions::all),
            Family.bare(CharacterFunctions::all),
            Family.bare(ConversionFunctions::all),
            Family.bare(HashFunctions::all),
            Family.bare(DateConstructors::all),
            Family.bare(TimeZones::all),
            Family.bare(RowsetFunctions::all),
            Family.qualified(ConversionFunctions::ofSysSchema));

    private GeneralFunctions() {}
}

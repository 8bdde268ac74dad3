package cdclab.engine.system.catalog;

import cdclab.engine.sql.builtin.Family;
import cdclab.engine.sql.builtin.SystemCatalog;
import java.util.List;

/** This package's families, the most used first. */
public final class CatalogObjects {
    private CatalogObjects() {}

    /** Some of the views and functions know the built-ins themselves. */
    public static List<Family> families(SystemCatalog system) {
        ResultColumns results = new ResultColumns(system);
        SystemListing listing = new SystemListing(system);
        return List.of(
                Family.bare(() -> new MetadataFunctions(listing).all()),
                Family.bare(ServerFunctions::all),
                Family.bare(TableFunctions::all),
                Family.qualified(() -> CatalogViews.all(results)),
                Family.qualified(listing::views),
                Family.qualified(ServerViews::all),
                Family.qualified(IndexViews::all),
                Family.qualified(() -> InformationSchema.all(results)),
                Family.qualified(ConstraintViews::all),
                Family.qualified(TypeListing::all),
                Family.qualified(() -> CompatibilityViews.all(results)),
                Family.qualified(Renaming::all),
                Family.qualified(SequenceViews::all),
                Family.qualified(ExtendedProperties::all),
                Family.qualified(ProcessViews::all),
                Family.qualified(ForEachProcedures::all),
                Family.qualified(HelpProcedures::all));
    }
}

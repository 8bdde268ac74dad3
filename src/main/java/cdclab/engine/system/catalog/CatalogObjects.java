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
                Family.bare(() -> new MetadataFunctions(listing).all(), "db_", "object_", "schema_"),
                Family.bare(ServerFunctions::all, "@@version", "@@server", "serverproperty"),
                Family.bare(TableFunctions::all),
                Family.qualified(
                        () -> CatalogViews.all(results), "sys.objects", "sys.schemas", "sys.tables", "sys.columns"),
                Family.qualified(listing::views, "sys.all_", "master.dbo.spt_"),
                Family.qualified(ServerViews::all, "sys.databases"),
                Family.qualified(IndexViews::all, "sys.index", "sys.partitions"),
                Family.qualified(() -> InformationSchema.all(results), "information_schema."),
                Family.qualified(ConstraintViews::all),
                Family.qualified(TypeListing::all),
                Family.qualified(() -> CompatibilityViews.all(results), "sys.sysobjects", "sys.sysdatabases"),
                Family.qualified(Renaming::all, "sys.sp_rename"),
                Family.qualified(SequenceViews::all),
                Family.qualified(ExtendedProperties::all),
                Family.qualified(ProcessViews::all),
                Family.qualified(ForEachProcedures::all),
                Family.qualified(HelpProcedures::all));
    }
}

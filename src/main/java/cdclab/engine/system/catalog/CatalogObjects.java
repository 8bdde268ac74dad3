package cdclab.engine.system.catalog;

import cdclab.engine.sql.builtin.Family;
import cdclab.engine.sql.builtin.SystemCatalog;
import java.util.List;

/** This package's families, the most used first. */
public final class CatalogObjects {
    private CatalogObjects() {}

    /** Some of the views list the built-ins themselves. */
    public static List<Family> families(SystemCatalog system) {
        return List.of(
                Family.bare(MetadataFunctions::all),
                Family.qualified(CatalogViews::all),
                Family.qualified(() -> new SystemListing(system).views()),
                Family.qualified(Renaming::all));
    }
}

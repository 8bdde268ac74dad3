package cdclab.engine.system.catalog;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class CatalogObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.bare(MetadataFunctions::all), Family.qualified(CatalogViews::all), Family.qualified(Renaming::all));

    private CatalogObjects() {}
}

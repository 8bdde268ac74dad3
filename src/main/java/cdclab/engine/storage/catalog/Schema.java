package cdclab.engine.storage.catalog;

import java.util.List;

/** A namespace for objects. */
public record Schema(int id, String name, int schemaId) implements CatalogEntry {
    public static final String DEFAULT = "dbo";

    /** What every database has. Their entry ids are negative, which no object's is. */
    static final List<Schema> BUILT_IN = List.of(
            new Schema(-1, DEFAULT, 1),
            new Schema(-2, "guest", 2),
            new Schema(-3, "INFORMATION_SCHEMA", 3),
            new Schema(-4, "sys", 4));
}

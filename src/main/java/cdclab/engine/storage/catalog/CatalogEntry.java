package cdclab.engine.storage.catalog;

/** Anything that a database defines. Every entry is created, changed, dropped and rolled back in the same way. */
public interface CatalogEntry {
    /** Unique in its database; for a {@link SchemaObject}, its {@code object_id}. */
    int id();

    String name();
}

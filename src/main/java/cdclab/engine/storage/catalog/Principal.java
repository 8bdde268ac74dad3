package cdclab.engine.storage.catalog;

/** A database user or role. */
public record Principal(int id, String name, boolean isRole) implements CatalogEntry {}

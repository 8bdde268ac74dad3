package cdclab.engine.storage.catalog;

/** An entry with a two-part name, as {@code sys.objects} lists them. */
public interface SchemaObject extends CatalogEntry {
    String schema();

    ObjectType type();

    long createdAt();

    /** Whether SQL Server itself made it: {@code is_ms_shipped}. */
    default boolean isShipped() {
        return false;
    }

    default String qualifiedName() {
        return schema() + "." + name();
    }
}

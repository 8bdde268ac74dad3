package cdclab.engine.sql.builtin;

import cdclab.engine.core.Collation;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.SchemaObject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How T-SQL reaches the objects that the server provides, without knowing what they are. */
public interface SystemCatalog {
    /** By the name that it was declared under, in any case: {@code GETDATE}, {@code sys.tables}, {@code msdb.dbo.sysjobs}. */
    <T extends Builtin> Optional<T> find(Class<T> kind, String name);

    /** The rows behind a catalog entry that the server made, such as a capture instance's query function. */
    Optional<SystemView<?>> viewOf(Database database, SchemaObject object);

    List<Builtin> all();

    /** By a name as a script may write it: in {@code sys}, or in {@code dbo} of the one database that has it. */
    default <T extends Builtin> Optional<T> resolve(Class<T> kind, ObjectName name, Database database) {
        return find(kind, systemSchemaOf(name) + "." + name.name())
                .or(() -> find(kind, database.name() + "." + name.schema().orElse(Schema.DEFAULT) + "." + name.name()));
    }

    /** Where to seek a name among the built-ins. System procedures and the old system tables answer in dbo too. */
    static String systemSchemaOf(ObjectName name) {
        String schema = name.schema().orElse(Schema.DEFAULT);
        return Collation.same(schema, Schema.DEFAULT)
                        && Stream.of("sp_", "xp_", "sys", "fn_").anyMatch(Collation.key(name.name())::startsWith)
                ? "sys"
                : schema;
    }
}

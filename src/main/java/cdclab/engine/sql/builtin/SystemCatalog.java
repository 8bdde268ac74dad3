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
        String schema = name.schema().orElse(Schema.DEFAULT);
        // System procedures and the old system tables answer in dbo too.
        boolean inEverySchema = Collation.same(schema, Schema.DEFAULT)
                && Stream.of("sp_", "xp_", "sys", "fn_").anyMatch(Collation.key(name.name())::startsWith);
        return find(kind, (inEverySchema ? "sys" : schema) + "." + name.name())
                .or(() -> find(kind, database.name() + "." + schema + "." + name.name()));
    }
}

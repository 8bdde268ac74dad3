package cdclab.engine.sql.ddl;

import cdclab.engine.cdc.TrackedTableRules;
import cdclab.engine.core.Collation;
import cdclab.engine.sql.dml.ChildReference;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.SchemaEditor;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.SchemaObject;
import cdclab.engine.storage.catalog.Table;
import java.util.Optional;

/** DROP of one object or schema. */
record Drops(Site site, String kind, ObjectName name, boolean ifExists) {
    static boolean isReferencedByOthers(Located<Table> table) {
        return ChildReference.allTo(table).stream()
                .anyMatch(reference ->
                        reference.child().object().id() != table.object().id());
    }

    void drop() {
        Optional<Runnable> drop = switch (kind) {
            case "table" -> site.context().objects().find(Table.class, name).map(table -> () -> dropTable(table));
            case "schema" ->
                site.context()
                        .database()
                        .catalog()
                        .find(Schema.class, name.name())
                        .filter(schema -> schema.id() > 0)
                        .map(schema -> () -> dropSchema(schema));
            default -> Optional.empty();
        };
        if (drop.isEmpty() && !ifExists) {
            throw DdlErrors.CANNOT_DROP.raise(kind, name);
        }
        drop.ifPresent(Runnable::run);
    }

    private void dropTable(Located<Table> table) {
        if (isReferencedByOthers(table)) {
            throw DdlErrors.TABLE_REFERENCED.raise(name);
        }
        site.context().atomically("DROPOBJ", transaction -> {
            new SchemaEditor(table.database(), transaction).drop(table.object());
            new TrackedTableRules(table.database(), table.object()).announceDrop(transaction);
        });
    }

    private void dropSchema(Schema schema) {
        Database database = site.context().database();
        for (SchemaObject object : database.catalog().all(SchemaObject.class)) {
            if (Collation.same(object.schema(), schema.name())) {
                throw DdlErrors.SCHEMA_IN_USE.raise(schema.name(), object.name());
            }
        }
        site.context().atomically("DROPOBJ", transaction -> new SchemaEditor(database, transaction).drop(schema));
    }
}

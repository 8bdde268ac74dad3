package cdclab.engine.system.catalog;

import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.ObjectType;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.SchemaObject;
import cdclab.engine.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;

/** A row of {@code sys.objects}: an object of the catalog, or a constraint of one of its tables. */
record ListedObject(
        int id,
        String schema,
        int schemaId,
        String name,
        ObjectType type,
        int parentId,
        long createdAt,
        boolean isShipped) {
    static List<ListedObject> allIn(Database database) {
        List<ListedObject> listed = new ArrayList<>();
        for (SchemaObject object : database.catalog().all(SchemaObject.class)) {
            ListedObject own = of(database, object);
            listed.add(own);
            for (Constraint constraint : object instanceof Table table ? table.constraints() : List.<Constraint>of()) {
                listed.add(new ListedObject(
                        constraint.id(),
                        own.schema,
                        own.schemaId,
                        constraint.name(),
                        constraint.rule().type(),
                        own.id,
                        own.createdAt,
                        own.isShipped));
            }
        }
        return listed;
    }

    static ListedObject of(Database database, SchemaObject object) {
        int schemaId = database.catalog()
                .find(Schema.class, object.schema())
                .map(Schema::schemaId)
                .orElse(0);
        return new ListedObject(
                object.id(),
                object.schema(),
                schemaId,
                object.name(),
                object.type(),
                0,
                object.createdAt(),
                object.isShipped());
    }
}

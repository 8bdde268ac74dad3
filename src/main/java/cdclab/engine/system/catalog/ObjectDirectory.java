package cdclab.engine.system.catalog;

import cdclab.engine.core.Collation;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.runtime.ObjectFinder;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.catalog.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/** The objects of one catalog, constraints included, by id and by name. It is built once, as a catalog never changes. */
final class ObjectDirectory {
    private static final Map<Catalog, ObjectDirectory> BUILT = new WeakHashMap<>();

    private final List<ListedObject> objects;
    private final Map<Integer, ListedObject> byId = new HashMap<>();
    private final Map<List<String>, ListedObject> byName = new HashMap<>();

    ObjectDirectory(List<ListedObject> objects) {
        this.objects = objects;
        for (ListedObject object : objects) {
            byId.put(object.id(), object);
            byName.put(key(object.schema(), object.name()), object);
        }
    }

    static synchronized ObjectDirectory of(Database database) {
        return BUILT.computeIfAbsent(database.catalog(), catalog -> new ObjectDirectory(ListedObject.listAll(catalog)));
    }

    /** The object that a name in a string stands for. A temporary table is found only under tempdb's name. */
    static Optional<Located<ListedObject>> resolve(Call call, String text) {
        ObjectFinder finder = call.context().objects();
        return Names.parse(text)
                .filter(name -> !name.isTemporary()
                        || name.database().isPresent()
                        || call.database().id() == Storage.TEMPDB_ID)
                .flatMap(name -> finder.databaseOf(name)
                        .flatMap(database -> of(database)
                                .find(finder.schemaOf(name), finder.storedNameOf(name))
                                .filter(object -> object.isSeenBy(call, database))
                                .map(object -> new Located<>(database, object))));
    }

    List<ListedObject> all() {
        return objects;
    }

    Optional<ListedObject> find(int id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<ListedObject> find(String schema, String name) {
        return Optional.ofNullable(byName.get(key(schema, name)));
    }

    private static List<String> key(String schema, String name) {
        return List.of(Collation.key(schema), Collation.key(name));
    }
}

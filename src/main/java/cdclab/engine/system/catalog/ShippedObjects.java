package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.INT;

import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Procedure;
import cdclab.engine.sql.builtin.SystemCatalog;
import cdclab.engine.sql.builtin.SystemView;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.ObjectType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The built-ins as objects of the catalog: the server's, which every database shows, and msdb's. Listing them declares
 * every one, so that waits until a script asks.
 */
final class ShippedObjects {
    /** Stand-ins for what the lab does not model bring the server's objects up to a real one's thousands. */
    static final int OF_SERVER = 2500;

    private static final int FIRST_SERVER_ID = -101;
    private static final int FIRST_MSDB_ID = 1001;

    private final SystemCatalog system;
    private @Nullable Listing listing;

    private record Listing(
            ObjectDirectory ofServer,
            ObjectDirectory ofMsdb,
            Map<Integer, List<Column>> columns,
            List<ListedColumn> serverColumns) {}

    ShippedObjects(SystemCatalog system) {
        this.system = system;
    }

    ObjectDirectory ofServer() {
        return listing().ofServer;
    }

    ObjectDirectory ofMsdb() {
        return listing().ofMsdb;
    }

    List<ListedColumn> serverColumns() {
        return listing().serverColumns;
    }

    List<Column> columnsOf(int id) {
        return listing().columns.getOrDefault(id, List.of());
    }

    private synchronized Listing listing() {
        if (listing == null) {
            listing = list(system.all());
        }
        return listing;
    }

    private static Listing list(List<Builtin> builtins) {
        List<ListedObject> ofServer = new ArrayList<>();
        List<ListedObject> ofMsdb = new ArrayList<>();
        Map<Integer, List<Column>> columns = new HashMap<>();
        for (Builtin builtin : builtins) {
            ObjectName name = ObjectName.of(List.of(builtin.signature().name().split("\\.", -1)));
            boolean isOfMsdb = name.database().equals(Optional.of("msdb"));
            if (isOfMsdb || (name.schema().isPresent() && name.database().isEmpty())) {
                int id = isOfMsdb ? FIRST_MSDB_ID + ofMsdb.size() : FIRST_SERVER_ID - ofServer.size();
                (isOfMsdb ? ofMsdb : ofServer)
                        .add(ListedObject.shipped(
                                id, name.schema().orElseThrow(), name.name(), typeOf(builtin, isOfMsdb)));
                if (builtin instanceof SystemView<?> view) {
                    columns.put(id, ResultColumns.of(view));
                }
            }
        }
        while (ofServer.size() < OF_SERVER) {
            int id = FIRST_SERVER_ID - ofServer.size();
            ofServer.add(ListedObject.shipped(id, "sys", "not_modelled_" + ofServer.size(), ObjectType.VIEW));
            columns.put(id, List.of(Column.plain(1, "not_modelled", INT, true)));
        }
        List<ListedColumn> serverColumns = ofServer.stream()
                .flatMap(object -> columns.getOrDefault(object.id(), List.of()).stream()
                        .map(column -> ListedColumn.plain(object.id(), column)))
                .toList();
        return new Listing(new ObjectDirectory(ofServer), new ObjectDirectory(ofMsdb), columns, serverColumns);
    }

    private static ObjectType typeOf(Builtin builtin, boolean isOfMsdb) {
        if (!(builtin instanceof SystemView<?>)) {
            return builtin instanceof Procedure ? ObjectType.SQL_STORED_PROCEDURE : ObjectType.SQL_SCALAR_FUNCTION;
        }
        if (!builtin.signature().parameters().isEmpty()) {
            return ObjectType.SQL_INLINE_TABLE_VALUED_FUNCTION;
        }
        return isOfMsdb && !builtin.signature().name().endsWith("_view") ? ObjectType.USER_TABLE : ObjectType.VIEW;
    }
}

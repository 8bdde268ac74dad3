package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Ticks;
import cdclab.engine.core.TypeKind;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Procedure;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.builtin.SystemCatalog;
import cdclab.engine.sql.builtin.SystemView;
import cdclab.engine.sql.runtime.ResultColumn;
import cdclab.engine.storage.catalog.Catalog;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.ObjectType;
import cdclab.engine.storage.catalog.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The views that list the server's own objects too. Scripts cross join them to make rows, so stand-ins for what the lab
 * does not model bring them up to a real server's thousands. Nothing is loaded until a column is read.
 */
final class SystemListing {
    private static final int SYSTEM_ROWS = 2500;
    private static final int NUMBERS = 2048;
    private static final int FIRST_ID = -101;

    private final SystemCatalog system;
    private @Nullable Listing listing;
    private @Nullable ObjectDirectory directory;

    private record Listing(List<ListedObject> objects, List<ListedColumn> columns) {}

    SystemListing(SystemCatalog system) {
        this.system = system;
    }

    List<Builtin> views() {
        List<Supplier<ListedObject>> objects =
                deferred(index -> listing().objects.get(index));
        List<Supplier<ListedColumn>> columns =
                deferred(index -> listing().columns.get(index));
        Shape<Supplier<ListedObject>> objectShape =
                new Shape<Supplier<ListedObject>>().including(ListedObject.shape(), Supplier::get);
        Shape<Supplier<ListedColumn>> columnShape =
                new Shape<Supplier<ListedColumn>>().including(ListedColumn.shape(), Supplier::get);
        return List.of(
                named("sys.all_objects")
                        .describedAs("The objects of the database and of the server.")
                        .over(call -> both(objects, ListedObject.allIn(call)), objectShape),
                named("sys.all_columns")
                        .describedAs("The columns of the database's tables and of the server's views.")
                        .over(call -> both(columns, ListedColumn.allIn(call, new ResultColumns(system))), columnShape),
                named("sys.system_objects")
                        .describedAs("The objects of the server.")
                        .over(call -> objects, objectShape),
                named("sys.system_columns")
                        .describedAs("The columns of the server's views.")
                        .over(call -> columns, columnShape),
                numbers());
    }

    private static Builtin numbers() {
        List<Integer> numbers = IntStream.range(0, NUMBERS).boxed().toList();
        return named("master.dbo.spt_values")
                .describedAs("The numbers from 0 to 2047, under the type P.")
                .over(
                        call -> numbers,
                        new Shape<Integer>()
                                .nulls(SqlType.nvarchar(35), "name")
                                .number("number", INT, number -> number)
                                .constant("type", SqlType.sized(TypeKind.NCHAR, 3), "P  ")
                                // The byte and the bit that the number has in a bitmap.
                                .number("low", INT, number -> number / Byte.SIZE + 1)
                                .number("high", INT, number -> 1L << (number % Byte.SIZE))
                                .constant("status", INT, 0));
    }

    private static <T> List<Supplier<T>> deferred(IntFunction<T> row) {
        return IntStream.range(0, SYSTEM_ROWS)
                .<Supplier<T>>mapToObj(index -> () -> row.apply(index))
                .toList();
    }

    private static <T> List<Supplier<T>> both(List<Supplier<T>> ofServer, List<T> ofDatabase) {
        List<Supplier<T>> rows = new ArrayList<>(ofServer);
        ofDatabase.forEach(row -> rows.add(() -> row));
        return rows;
    }

    synchronized ObjectDirectory directory() {
        if (directory == null) {
            directory = new ObjectDirectory(listing().objects);
        }
        return directory;
    }

    private synchronized Listing listing() {
        if (listing == null) {
            listing = new Listing(new ArrayList<>(), new ArrayList<>());
            for (Builtin builtin : system.all()) {
                String[] name = builtin.signature().name().split("\\.", -1);
                if (name.length == 2) {
                    add(
                            listing,
                            name[0],
                            name[1],
                            typeOf(builtin),
                            builtin instanceof SystemView<?> view ? view.shape().resultColumns() : List.of());
                }
            }
            while (listing.objects.size() < SYSTEM_ROWS) {
                add(
                        listing,
                        "sys",
                        "not_modelled_" + listing.objects.size(),
                        ObjectType.VIEW,
                        List.of(new ResultColumn("not_modelled", INT)));
            }
        }
        return listing;
    }

    private static void add(Listing listing, String schema, String name, ObjectType type, List<ResultColumn> columns) {
        int id = FIRST_ID - listing.objects.size();
        int schemaId =
                Catalog.EMPTY.find(Schema.class, schema).map(Schema::schemaId).orElse(0);
        listing.objects.add(new ListedObject(id, schema, schemaId, name, type, 0, Ticks.YEAR_1900, true));
        for (int i = 0; i < columns.size(); i++) {
            listing.columns.add(new ListedColumn(
                    id,
                    Column.plain(i + 1, columns.get(i).name(), columns.get(i).type(), true),
                    Optional.empty()));
        }
    }

    private static ObjectType typeOf(Builtin builtin) {
        if (builtin instanceof SystemView<?>) {
            return builtin.signature().parameters().isEmpty()
                    ? ObjectType.VIEW
                    : ObjectType.SQL_INLINE_TABLE_VALUED_FUNCTION;
        }
        return builtin instanceof Procedure ? ObjectType.SQL_STORED_PROCEDURE : ObjectType.SQL_SCALAR_FUNCTION;
    }
}

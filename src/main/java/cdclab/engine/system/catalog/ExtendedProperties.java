package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.storage.SchemaEditor;
import cdclab.engine.storage.catalog.ExtendedProperty;
import cdclab.engine.storage.catalog.ExtendedProperty.Target;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.catalog.SchemaObject;
import cdclab.engine.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The notes, such as MS_Description, that generated scripts put on objects. */
final class ExtendedProperties {
    private static final SqlError NO_TARGET = SqlError.ofStatement(
            15135, "Object is invalid. Extended properties are not permitted on '%s', or the object does not exist.");
    private static final SqlError TAKEN =
            SqlError.ofStatement(15233, "Property cannot be added. Property '%s' already exists for '%s'.");
    private static final SqlError MISSING = SqlError.ofStatement(
            15217, "Property cannot be updated or deleted. Property '%s' does not exist for '%s'.");

    /** Stands in for sql_variant, whose longest text it is. */
    private static final SqlType VALUE = SqlType.nvarchar(3750);

    private static final int LEVELS = 3;

    /** The classes of sys.extended_properties. */
    private enum Kind {
        DATABASE(0),
        OBJECT_OR_COLUMN(1),
        SCHEMA(3),
        INDEX(7);

        private final int number;

        Kind(int number) {
            this.number = number;
        }
    }

    /** Something that can bear notes, with the type and name at each level of the path to it. */
    private record Place(Target target, List<Level> path, Kind kind, int majorId, int minorId) {
        Place part(String type, String name, Kind partKind, int partMajorId, int partMinorId) {
            return new Place(
                    new Target(target.entryId(), type, name), below(type, name), partKind, partMajorId, partMinorId);
        }

        List<Level> below(String type, String name) {
            return Stream.concat(path.stream(), Stream.of(new Level(type, name)))
                    .toList();
        }

        Optional<Level> last() {
            return path.stream().reduce((upper, lower) -> lower);
        }
    }

    /** In a search, an empty name stands for any. */
    private record Level(String type, String name) {
        boolean admits(Level other) {
            return Collation.same(type, other.type) && (name.isEmpty() || Collation.same(name, other.name));
        }
    }

    private record Note(Place place, ExtendedProperty property) {}

    private ExtendedProperties() {}

    static List<Builtin> all() {
        return List.of(
                withLevels(named("sys.sp_addextendedproperty")
                                .describedAs("Puts a note on the database or one of its objects.")
                                .parameter("@name", SYSNAME)
                                .optional("@value", VALUE))
                        .runs(ExtendedProperties::add),
                withLevels(named("sys.sp_updateextendedproperty")
                                .describedAs("Changes such a note.")
                                .parameter("@name", SYSNAME)
                                .optional("@value", VALUE))
                        .runs(call -> change(
                                call,
                                (editor, old) -> editor.replace(
                                        new ExtendedProperty(old.id(), old.name(), call.get("@value"), old.target())))),
                withLevels(named("sys.sp_dropextendedproperty")
                                .describedAs("Removes such a note.")
                                .parameter("@name", SYSNAME))
                        .runs(call -> change(call, SchemaEditor::drop)),
                withLevels(named("sys.fn_listextendedproperty")
                                .describedAs("The notes on the objects named; a NULL name stands for all.")
                                .parameter("@name", SYSNAME))
                        .over(
                                call -> notesAt(call, placesAt(call, pathOf(call)))
                                        .filter(note -> call.text("@name")
                                                .map(name -> Collation.same(name, note.property.name()))
                                                .orElse(true))
                                        .toList(),
                                withNameAndValue(new Shape<Note>()
                                        .optionalName(
                                                "objtype",
                                                note -> note.place.last().map(Level::type))
                                        .optionalName(
                                                "objname",
                                                note -> note.place.last().map(Level::name)))),
                named("sys.extended_properties")
                        .describedAs("The notes on the database and its objects.")
                        .over(
                                call -> notesAt(call, places(call, object -> true))
                                        .toList(),
                                withNameAndValue(new Shape<Note>()
                                        .number("class", SqlType.TINYINT, note -> note.place.kind.number)
                                        .text("class_desc", CatalogViews.DESCRIPTION, note -> note.place.kind.name())
                                        .number("major_id", INT, note -> note.place.majorId)
                                        .number("minor_id", INT, note -> note.place.minorId))));
    }

    private static Shape<Note> withNameAndValue(Shape<Note> shape) {
        return shape.name("name", note -> note.property.name()).column("value", VALUE, note -> note.property.value());
    }

    private static Signature withLevels(Signature start) {
        Signature signature = start;
        for (int level = 0; level < LEVELS; level++) {
            signature = signature
                    .optional("@level" + level + "type", SqlType.varchar(128))
                    .optional("@level" + level + "name", SYSNAME);
        }
        return signature;
    }

    private static void add(Call call) {
        Place place = placeNamed(call);
        if (propertyNamed(call, place).isPresent()) {
            throw TAKEN.raise(nameOf(call), spelling(place.path));
        }
        ExtendedProperty property = new ExtendedProperty(
                call.database().counters().nextObjectId(), nameOf(call), call.get("@value"), place.target);
        edit(call, editor -> editor.create(property));
    }

    private static void change(Call call, BiConsumer<SchemaEditor, ExtendedProperty> change) {
        Place place = placeNamed(call);
        ExtendedProperty property =
                propertyNamed(call, place).orElseThrow(() -> MISSING.raise(nameOf(call), spelling(place.path)));
        edit(call, editor -> change.accept(editor, property));
    }

    private static void edit(Call call, Consumer<SchemaEditor> edit) {
        call.context()
                .atomically(
                        "user_transaction", transaction -> edit.accept(new SchemaEditor(call.database(), transaction)));
    }

    private static String nameOf(Call call) {
        return call.text("@name").orElse("");
    }

    private static Optional<ExtendedProperty> propertyNamed(Call call, Place place) {
        return notesAt(call, Stream.of(place))
                .map(Note::property)
                .filter(property -> Collation.same(property.name(), nameOf(call)))
                .findFirst();
    }

    private static Place placeNamed(Call call) {
        List<Level> path = pathOf(call);
        return placesAt(call, path)
                .filter(place -> path.stream().noneMatch(level -> level.name.isEmpty()))
                .findFirst()
                .orElseThrow(() -> isModelled(path)
                        ? NO_TARGET.raise(spelling(path))
                        : SqlError.NOT_SUPPORTED.raise("extended properties on "
                                + path.stream().map(Level::type).collect(Collectors.joining(" "))));
    }

    private static boolean isModelled(List<Level> path) {
        return path.stream()
                .map(Level::type)
                .collect(Collectors.joining(" "))
                .matches("(?i)SCHEMA(?: (?:VIEW|PROCEDURE|FUNCTION|TABLE(?: (?:COLUMN|CONSTRAINT|INDEX))?))?");
    }

    private static List<Level> pathOf(Call call) {
        return IntStream.range(0, LEVELS)
                .boxed()
                .flatMap(level -> call.text("@level" + level + "type").stream()
                        .map(type -> new Level(
                                type, call.text("@level" + level + "name").orElse(""))))
                .toList();
    }

    private static String spelling(List<Level> path) {
        return path.isEmpty()
                ? "object specified"
                : path.stream().map(Level::name).collect(Collectors.joining("."));
    }

    private static Stream<Note> notesAt(Call call, Stream<Place> places) {
        Map<Integer, List<ExtendedProperty>> byEntry = call.database().catalog().all(ExtendedProperty.class).stream()
                .collect(Collectors.groupingBy(property -> property.target().entryId()));
        return places.flatMap(place -> byEntry.getOrDefault(place.target.entryId(), List.of()).stream()
                .filter(property -> property.target().isSameAs(place.target))
                .map(property -> new Note(place, property)));
    }

    private static Stream<Place> placesAt(Call call, List<Level> path) {
        return places(call, object -> path.size() > 1 && path.get(1).admits(object))
                .filter(place -> place.path.size() == path.size()
                        && IntStream.range(0, path.size())
                                .allMatch(level -> path.get(level).admits(place.path.get(level))));
    }

    /** Only what exists now is a place, so notes go with whatever is dropped. */
    private static Stream<Place> places(Call call, Predicate<Level> wantsObject) {
        Stream<Place> inSchemas = call.database().catalog().all(Schema.class).stream()
                .flatMap(schema -> {
                    Place place = new Place(
                            new Target(schema.id(), "", ""),
                            List.of(new Level("SCHEMA", schema.name())),
                            Kind.SCHEMA,
                            schema.schemaId(),
                            0);
                    return Stream.concat(
                            Stream.of(place),
                            call.visible(SchemaObject.class).stream()
                                    .filter(object -> Collation.same(object.schema(), schema.name())
                                            && wantsObject.test(new Level(levelTypeOf(object), object.name())))
                                    .flatMap(object -> placesOf(object, place)));
                });
        return Stream.concat(Stream.of(new Place(new Target(0, "", ""), List.of(), Kind.DATABASE, 0, 0)), inSchemas);
    }

    private static Stream<Place> placesOf(SchemaObject object, Place schema) {
        int id = object.id();
        Place whole = new Place(
                new Target(id, "", ""), schema.below(levelTypeOf(object), object.name()), Kind.OBJECT_OR_COLUMN, id, 0);
        List<Place> places = new ArrayList<>(List.of(whole));
        if (object instanceof Table table) {
            table.columns()
                    .forEach(column ->
                            places.add(whole.part("COLUMN", column.name(), Kind.OBJECT_OR_COLUMN, id, column.id())));
            table.constraints()
                    .forEach(constraint -> places.add(
                            whole.part("CONSTRAINT", constraint.name(), Kind.OBJECT_OR_COLUMN, constraint.id(), 0)));
            table.indexes().forEach(index -> places.add(whole.part("INDEX", index.name(), Kind.INDEX, id, index.id())));
        }
        return places.stream();
    }

    private static String levelTypeOf(SchemaObject object) {
        String type = object.type().name();
        return type.substring(type.lastIndexOf('_') + 1);
    }
}

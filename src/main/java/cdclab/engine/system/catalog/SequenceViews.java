package cdclab.engine.system.catalog;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.runtime.Sequence;
import cdclab.engine.sql.runtime.Synonym;
import cdclab.engine.storage.catalog.SchemaObject;
import java.util.List;

/** The catalog views of sequences and synonyms. */
final class SequenceViews {
    private SequenceViews() {}

    static List<Builtin> all() {
        return List.of(
                view(
                        "sys.sequences",
                        "The sequences, with their numbers as bigint.",
                        Sequence.class,
                        new Shape<Located<Sequence>>()
                                .including(
                                        new Shape<Sequence.Steps>()
                                                .number("start_value", SqlType.BIGINT, Sequence.Steps::start)
                                                .number("increment", SqlType.BIGINT, Sequence.Steps::increment)
                                                .number("minimum_value", SqlType.BIGINT, Sequence.Steps::min)
                                                .number("maximum_value", SqlType.BIGINT, Sequence.Steps::max)
                                                .flag("is_cycling", Sequence.Steps::cycles),
                                        row -> row.object().steps())
                                .number(
                                        "current_value",
                                        SqlType.BIGINT,
                                        row -> row.object()
                                                .lastIn(row.database())
                                                .orElse(row.object().steps().start()))
                                .flag("is_exhausted", row -> row.object().isExhaustedIn(row.database()))
                                .column(
                                        "last_used_value",
                                        SqlType.BIGINT,
                                        row -> row.object()
                                                .lastIn(row.database())
                                                .map(last -> Value.of(last.longValue()))
                                                .orElse(Value.NULL))),
                view(
                        "sys.synonyms",
                        "The synonyms.",
                        Synonym.class,
                        new Shape<Located<Synonym>>()
                                .text(
                                        "base_object_name",
                                        SqlType.nvarchar(1035),
                                        row -> Names.quote(row.object().base()))));
    }

    private static <T extends SchemaObject> Builtin view(
            String name, String description, Class<T> kind, Shape<Located<T>> ownColumns) {
        return named(name)
                .describedAs(description)
                .over(
                        call -> call.visible(kind).stream()
                                .map(object -> new Located<>(call.database(), object))
                                .toList(),
                        new Shape<Located<T>>()
                                .including(
                                        ListedObject.shape(),
                                        row -> ListedObject.of(
                                                row.database(), row.object().id()))
                                .including(ownColumns, row -> row));
    }
}

package cdclab.engine.sql.query;

import cdclab.engine.core.Limits;
import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Evaluator;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.runtime.ResultColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A query whose rows arrive as values in a slot.
 *
 * @param names empty for a column that has none
 * @param columns each reads its value from the slot
 */
public record BoundQuery(Operator rows, int slot, List<String> names, List<Scalar> columns, Lineage lineage) {
    public BoundQuery(Operator rows, int slot, List<String> names, List<Scalar> columns) {
        this(rows, slot, names, columns, Lineage.NONE);
    }

    /** Computes these values for each row of an input. */
    static BoundQuery projecting(Binder binder, Operator input, List<String> names, List<Scalar> values) {
        int slot = binder.newSlot();
        return new BoundQuery(input.project(values, slot), slot, names, readersOf(values, slot));
    }

    /** A bare NULL stays one, so that a UNION or an INSERT can still give it a type. */
    static List<Scalar> readersOf(List<Scalar> values, int slot) {
        return IntStream.range(0, values.size())
                .mapToObj(index -> new Scalar(
                        values.get(index).type(),
                        values.get(index).nullable(),
                        new Evaluator.ComputedColumn(slot, index),
                        values.get(index).literal().filter(Value::isNull)))
                .toList();
    }

    public List<ResultColumn> resultColumns() {
        return IntStream.range(0, names.size())
                .mapToObj(index ->
                        new ResultColumn(names.get(index), columns.get(index).type()))
                .toList();
    }

    public List<List<Value>> collect(Frame frame) {
        List<List<Value>> collected = new ArrayList<>();
        rows.forEach(frame, () -> {
            collected.add(Arrays.asList(frame.values(slot)));
            Limits.admitResultRows(collected.size());
        });
        return collected;
    }

    public BoundQuery withRows(Operator newRows) {
        return new BoundQuery(newRows, slot, names, columns, lineage);
    }

    BoundQuery withLineage(Lineage newLineage) {
        return new BoundQuery(rows, slot, names, columns, newLineage);
    }
}

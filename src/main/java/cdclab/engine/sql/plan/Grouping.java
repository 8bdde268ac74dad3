package cdclab.engine.sql.plan;

import cdclab.engine.core.Sorting;
import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * GROUP BY. Each group comes out as its first row, which is as good as any for the grouped expressions, with its
 * aggregates in a slot of their own. Without keys there is one group, even of no rows.
 */
public final class Grouping implements Operator {
    private final Operator input;
    private final int[] inputSlots;
    private final List<Scalar> keys;
    private final List<Aggregate> aggregates;
    private final int resultSlot;

    private record Group(Key key, Frame.Saved firstRow, List<Aggregate.Accumulator> accumulators) {}

    public Grouping(Operator input, int[] inputSlots, List<Scalar> keys, List<Aggregate> aggregates, int resultSlot) {
        this.input = input;
        this.inputSlots = inputSlots;
        this.keys = keys;
        this.aggregates = aggregates;
        this.resultSlot = resultSlot;
    }

    @Override
    public boolean run(Frame frame, RowSink sink) {
        List<Group> groups = new ArrayList<>();
        if (keys.isEmpty()) {
            Group whole = newGroup(Key.of(keys, frame), frame);
            groups.add(whole);
            input.forEach(frame, () -> add(frame, whole));
        } else {
            Map<Key, Group> byKey = new LinkedHashMap<>();
            Function<Key, Group> starting = key -> newGroup(key, frame);
            input.forEach(frame, () -> add(frame, byKey.computeIfAbsent(Key.of(keys, frame), starting)));
            groups.addAll(byKey.values());
        }
        // No order is promised, but SQL Server sorts to group a small table, and tutorials print what they saw.
        Sorting.sort(groups, (left, right) -> left.key.compareTo(right.key));
        for (Group group : groups) {
            frame.restore(inputSlots, group.firstRow);
            Value[] results = new Value[aggregates.size()];
            Arrays.setAll(results, index -> group.accumulators.get(index).result());
            frame.hold(resultSlot, results);
            if (!sink.accept()) {
                return false;
            }
        }
        return true;
    }

    private Group newGroup(Key key, Frame frame) {
        List<Aggregate.Accumulator> accumulators = new ArrayList<>(aggregates.size());
        for (Aggregate aggregate : aggregates) {
            accumulators.add(aggregate.accumulators().apply(frame));
        }
        return new Group(key, frame.save(inputSlots), accumulators);
    }

    private void add(Frame frame, Group group) {
        for (int i = 0; i < aggregates.size(); i++) {
            Value value = aggregates.get(i).read(frame);
            if (!value.isNull()) {
                group.accumulators.get(i).add(value);
            }
        }
    }
}

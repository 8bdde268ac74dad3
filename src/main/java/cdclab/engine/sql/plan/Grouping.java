package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

    private record Group(Frame.Saved firstRow, List<Aggregate.Accumulator> accumulators) {}

    public Grouping(Operator input, int[] inputSlots, List<Scalar> keys, List<Aggregate> aggregates, int resultSlot) {
        this.input = input;
        this.inputSlots = inputSlots;
        this.keys = keys;
        this.aggregates = aggregates;
        this.resultSlot = resultSlot;
    }

    @Override
    public boolean run(Frame frame, RowSink sink) {
        Map<List<Value>, Group> groups = new HashMap<>();
        if (keys.isEmpty()) {
            Group whole = newGroup(frame);
            groups.put(List.of(), whole);
            input.forEach(frame, () -> add(frame, whole));
        } else {
            input.forEach(
                    frame,
                    () -> add(
                            frame,
                            groups.computeIfAbsent(
                                    Arrays.asList(Scalar.evaluateAll(keys, frame)), key -> newGroup(frame))));
        }
        // No order is promised, but SQL Server sorts to group a small table, and tutorials print what they saw.
        List<Map.Entry<List<Value>, Group>> sorted = new ArrayList<>(groups.entrySet());
        sorted.sort(Map.Entry.comparingByKey(Grouping::compareKeys));
        for (Map.Entry<List<Value>, Group> entry : sorted) {
            Group group = entry.getValue();
            frame.restore(inputSlots, group.firstRow);
            frame.hold(
                    resultSlot,
                    group.accumulators.stream()
                            .map(Aggregate.Accumulator::result)
                            .toArray(Value[]::new));
            if (!sink.accept()) {
                return false;
            }
        }
        return true;
    }

    private static int compareKeys(List<Value> left, List<Value> right) {
        int order = 0;
        for (int i = 0; order == 0 && i < left.size(); i++) {
            order = left.get(i).compareTo(right.get(i));
        }
        return order;
    }

    private Group newGroup(Frame frame) {
        return new Group(
                frame.save(inputSlots),
                aggregates.stream()
                        .map(aggregate -> aggregate.accumulators().apply(frame))
                        .toList());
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

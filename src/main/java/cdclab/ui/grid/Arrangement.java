package cdclab.ui.grid;

import cdclab.engine.core.Collation;
import cdclab.engine.core.Value;
import cdclab.engine.core.ValueText;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How the user wants a grid's rows: only those that hold some text, and sorted by a column.
 *
 * @param sortedBy the column's position
 */
record Arrangement(String filter, OptionalInt sortedBy, boolean descending) {
    boolean changesNothing() {
        return filter.isBlank() && sortedBy.isEmpty();
    }

    /** The rows to show, in order. This reads all of them. */
    int[] rowsOf(GridContent content) {
        String wanted = Collation.key(filter.strip());
        int[] rows = IntStream.range(0, content.rowCount())
                .filter(row -> wanted.isEmpty() || holds(content, row, wanted))
                .toArray();
        if (sortedBy.isEmpty()) {
            return rows;
        }
        IntFunction<Value> valueAt = content.columns().get(sortedBy.getAsInt()).valueAt();
        Comparator<Map.Entry<Value, Integer>> byValue = Map.Entry.comparingByKey();
        return Arrays.stream(rows)
                .mapToObj(row -> Map.entry(valueAt.apply(row), row))
                .sorted(descending ? byValue.reversed() : byValue)
                .mapToInt(Map.Entry::getValue)
                .toArray();
    }

    private static boolean holds(GridContent content, int row, String wanted) {
        return content.columns().stream()
                .anyMatch(column -> Stream.concat(
                                Stream.of(ValueText.of(column.valueAt().apply(row), column.type())),
                                column.cellAt().apply(row).before().map(GridCell::text).stream())
                        .anyMatch(text -> Collation.key(text).contains(wanted)));
    }
}

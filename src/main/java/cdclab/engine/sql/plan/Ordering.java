package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import java.util.Comparator;
import java.util.List;

/** Sort keys. NULL sorts lowest. */
public record Ordering(List<Scalar> keys, List<Boolean> descending) implements Comparator<Value[]> {
    @Override
    public int compare(Value[] left, Value[] right) {
        for (int i = 0; i < left.length; i++) {
            int order = left[i].compareTo(right[i]);
            if (order != 0) {
                return descending.get(i) ? -order : order;
            }
        }
        return 0;
    }
}

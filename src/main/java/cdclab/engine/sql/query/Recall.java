package cdclab.engine.sql.query;

import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * The results of a correlated query, kept by the outer values that it reads. Comparing each row with its group's average
 * then costs one pass for each group, not one for each row.
 */
final class Recall {
    /** Bounds the memory of one query in one execution. */
    private static final int MOST_KEPT_VALUES = 1 << 17;

    private Recall() {}

    /** A result that is computed once for each combination of outer values, as far as there is room to keep it. */
    static <T> Function<Frame, T> of(List<Scalar> outerValues, Function<Frame, T> compute, ToIntFunction<T> size) {
        Frame.Memo<Store<T>> memo = new Frame.Memo<>();
        return frame -> {
            Store<T> store = frame.once(memo, Store::new);
            List<Object> key = keyOf(outerValues, frame);
            T result = store.results.get(key);
            if (result == null) {
                result = compute.apply(frame);
                store.offer(key, result, size.applyAsInt(result));
            }
            return result;
        };
    }

    /** The same for rows, which still come one at a time so that a reader can stop early. */
    static Operator ofRows(List<Scalar> outerValues, Operator rows, int slot) {
        Frame.Memo<Store<List<Frame.Saved>>> memo = new Frame.Memo<>();
        int[] slots = {slot};
        return (frame, sink) -> {
            Store<List<Frame.Saved>> store = frame.once(memo, Store::new);
            List<Object> key = keyOf(outerValues, frame);
            List<Frame.Saved> known = store.results.get(key);
            if (known != null) {
                return frame.replay(slots, known, sink);
            }
            List<Frame.Saved> seen = new ArrayList<>(1);
            boolean tookAll = rows.run(frame, () -> {
                if (seen.size() < store.room) {
                    seen.add(frame.save(slots));
                }
                return sink.accept();
            });
            if (tookAll) {
                store.offer(key, seen, seen.size());
            }
            return tookAll;
        };
    }

    /** Strings and dates that compare equal may still differ in case, padding or offset, which a query can show. */
    private static List<Object> keyOf(List<Scalar> outerValues, Frame frame) {
        List<Object> key = new ArrayList<>(outerValues.size());
        for (Scalar outer : outerValues) {
            Value value = outer.evaluate(frame);
            key.add(value instanceof Value.Int ? value : value.toString());
        }
        return key;
    }

    private static final class Store<T> {
        private final Map<List<Object>, T> results = new HashMap<>();
        private int room = MOST_KEPT_VALUES;

        void offer(List<Object> key, T result, int size) {
            if (size < room) {
                results.put(key, result);
                room -= size + 1;
            }
        }
    }
}

package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts rows into a frame one after another. It may be run again, as the inner side of a join is. */
@FunctionalInterface
public interface Operator {
    /** What a query without FROM reads. */
    Operator ONE_ROW = (frame, sink) -> sink.accept();

    /** Tells whether the sink took every row. */
    boolean run(Frame frame, RowSink sink);

    /** For a sink that declines once it has taken so many rows, which may spare work on the others. */
    default boolean runFor(long wanted, Frame frame, RowSink sink) {
        return run(frame, sink);
    }

    static Operator over(List<Value[]> rows, int slot) {
        return (frame, sink) -> rows.stream().allMatch(row -> {
            frame.hold(slot, row);
            frame.pulse();
            return sink.accept();
        });
    }

    static Operator overStored(List<byte[]> rows, int slot) {
        return (frame, sink) -> rows.stream().allMatch(row -> {
            frame.hold(slot, row);
            frame.pulse();
            return sink.accept();
        });
    }

    static Operator inTurn(List<Operator> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : (frame, sink) -> parts.stream().allMatch(part -> part.run(frame, sink));
    }

    default void forEach(Frame frame, Runnable action) {
        run(frame, () -> {
            action.run();
            return true;
        });
    }

    /** How many rows it gives. The frame need not hold any of them afterwards. */
    default long count(Frame frame) {
        long[] rows = {0};
        run(frame, () -> ++rows[0] > 0);
        return rows[0];
    }

    default boolean hasRows(Frame frame) {
        return !run(frame, () -> false);
    }

    default List<Frame.Saved> saveAll(Frame frame, int[] slots) {
        List<Frame.Saved> rows = new ArrayList<>();
        forEach(frame, () -> rows.add(frame.save(slots)));
        return rows;
    }

    default Operator where(RowTest test) {
        return (frame, sink) -> run(frame, () -> !test.holds(frame) || sink.accept());
    }

    /** For each of this one's rows, all that the other then gives. */
    default Operator join(Operator inner) {
        return (frame, sink) -> run(frame, () -> inner.run(frame, sink));
    }

    /** This one's rows or, if it has none, a single row of NULLs in its slots. */
    default Operator orNulls(int[] slots) {
        return (frame, sink) -> {
            boolean[] matched = {false};
            boolean tookAll = run(frame, () -> {
                matched[0] = true;
                return sink.accept();
            });
            if (matched[0]) {
                return tookAll;
            }
            frame.clear(slots);
            return sink.accept();
        };
    }

    default Operator followedBy(Operator next) {
        return (frame, sink) -> run(frame, sink) && next.run(frame, sink);
    }

    /** Computes a row of values into a slot for each row. */
    default Operator project(List<Scalar> columns, int slot) {
        return (frame, sink) -> run(frame, () -> {
            frame.hold(slot, Scalar.evaluateAll(columns, frame));
            return sink.accept();
        });
    }

    /** Only the first of the rows that have the same values in a slot. */
    default Operator distinct(int slot) {
        return (frame, sink) -> {
            Set<Key> seen = new HashSet<>();
            return run(frame, () -> !seen.add(new Key(frame.values(slot))) || sink.accept());
        };
    }
}

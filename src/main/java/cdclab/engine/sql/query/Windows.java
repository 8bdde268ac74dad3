package cdclab.engine.sql.query;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Ordering;
import cdclab.engine.sql.plan.RowSink;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.syntax.Expression.FunctionCall;
import cdclab.engine.sql.syntax.Expression.SortKey;
import cdclab.engine.sql.syntax.Expression.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** The window functions of one SELECT. Each puts its value in a slot of its own. */
final class Windows {
    private final List<Numbering> numberings = new ArrayList<>();

    /** ROW_NUMBER: the partition keys lead the ordering. */
    private record Numbering(Ordering ordering, int partitionKeys, int keySlot, int slot) {}

    Scalar add(FunctionCall call, Scope scope) {
        if (!call.name().isBare() || !Collation.same(call.name().name(), "ROW_NUMBER")) {
            throw SqlError.NOT_SUPPORTED.raise(call.name() + " OVER");
        }
        Window window = call.window().orElseThrow();
        if (window.orderBy().isEmpty()) {
            throw QueryErrors.WINDOW_NEEDS_ORDER.raise(call.name());
        }
        Binder binder = scope.binder();
        Scope inner = scope.allowing(scope.aggregation().orElse(null), null);
        List<Scalar> keys = new ArrayList<>(inner.scalars(window.partitionBy()));
        List<Boolean> descending = new ArrayList<>(Collections.nCopies(keys.size(), false));
        for (SortKey key : window.orderBy()) {
            int mark = binder.mark();
            Scalar value = inner.scalar(key.expression());
            // Ordering by a constant, as in ORDER BY (SELECT NULL), needs no sort, so TOP can still stop early.
            if (binder.mark() > mark) {
                keys.add(value);
                descending.add(key.descending());
            }
        }
        Numbering numbering = new Numbering(
                new Ordering(keys, descending), window.partitionBy().size(), binder.newSlot(), binder.newSlot());
        numberings.add(numbering);
        return Scalar.of(SqlType.BIGINT, frame -> frame.value(numbering.slot, 0));
    }

    /** Adds the windows' own slots to {@code slots}. */
    Operator over(Operator input, BitSet slots) {
        Operator rows = input;
        for (Numbering numbering : numberings) {
            boolean sorts = !numbering.ordering.keys().isEmpty();
            rows = number(
                    sorts ? numbering.ordering.sort(rows, slots.stream().toArray(), numbering.keySlot) : rows,
                    numbering);
            slots.set(numbering.slot);
        }
        return rows;
    }

    private static Operator number(Operator sorted, Numbering numbering) {
        return (frame, sink) -> sorted.run(frame, new RowSink() {
            private List<Value> partition = List.of();
            private long number;

            @Override
            public boolean accept() {
                List<Value> current = numbering.partitionKeys == 0
                        ? partition
                        : Arrays.asList(frame.values(numbering.keySlot)).subList(0, numbering.partitionKeys);
                number = current.equals(partition) ? number + 1 : 1;
                partition = current;
                frame.hold(numbering.slot, new Value[] {Value.of(number)});
                return sink.accept();
            }
        });
    }
}

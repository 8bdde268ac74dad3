package cdclab.engine.sql.query;

import cdclab.engine.sql.builtin.AggregateFunction;
import cdclab.engine.sql.plan.Aggregate;
import cdclab.engine.sql.plan.Grouping;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.syntax.Expression;
import cdclab.engine.sql.syntax.Expression.ColumnReference;
import cdclab.engine.sql.syntax.Expression.FunctionCall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The grouping of one SELECT: its keys, and the aggregates that are met while its other clauses are bound. */
final class Aggregation {
    private final Scope rows;
    private final Binder binder;
    private final int slot;
    private final List<Scalar> keys = new ArrayList<>();
    private final List<Key> groupedExpressions = new ArrayList<>();
    private final Set<Binder.ColumnUse> groupedColumns = new HashSet<>();
    private final List<Aggregate> aggregates = new ArrayList<>();
    private final int firstUse;

    /** Two expressions are the same if they are spelt alike and use the same columns. */
    private record Key(Expression expression, List<Binder.ColumnUse> uses) {}

    Aggregation(Scope rows, List<Expression> groupBy) {
        this.rows = rows;
        binder = rows.binder();
        slot = binder.newSlot();
        for (Expression expression : groupBy) {
            int mark = binder.mark();
            keys.add(rows.scalar(expression));
            List<Binder.ColumnUse> uses = binder.usesSince(mark);
            if (expression instanceof ColumnReference) {
                groupedColumns.add(uses.get(uses.size() - 1));
            } else {
                groupedExpressions.add(new Key(expression, uses));
            }
        }
        firstUse = binder.mark();
    }

    int slot() {
        return slot;
    }

    boolean isNeeded() {
        return !keys.isEmpty() || !aggregates.isEmpty();
    }

    Scalar add(AggregateFunction function, FunctionCall call) {
        int mark = binder.mark();
        Aggregate aggregate = function.binder().apply(rows.scalars(call.arguments()));
        binder.excuseSince(mark);
        int index = aggregates.size();
        aggregates.add(call.distinct() ? aggregate.distinct() : aggregate);
        binder.use(new Binder.ColumnUse(slot, 0, call.name().name()));
        return Scalar.of(aggregate.type(), frame -> frame.value(slot, index));
    }

    void excuseIfGrouped(Expression expression, int mark) {
        for (Key key : groupedExpressions) {
            if (key.expression.getClass() == expression.getClass()
                    && key.uses.equals(binder.usesSince(mark))
                    && key.expression.toString().equals(expression.toString())) {
                binder.excuseSince(mark);
            }
        }
    }

    /** Groups the input, or raises 8120 if a column was used that has no one value in a group. */
    Operator group(Operator input, BitSet inputSlots) {
        binder.unexcusedSince(firstUse)
                .filter(use -> inputSlots.get(use.slot()) && !groupedColumns.contains(use))
                .findFirst()
                .ifPresent(use -> {
                    throw QueryErrors.UNGROUPED_COLUMN.raise(use.label());
                });
        return new Grouping(input, inputSlots.stream().toArray(), keys, aggregates, slot);
    }
}

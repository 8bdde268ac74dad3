package cdclab.engine.sql.query;

import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Ordering;
import cdclab.engine.sql.plan.RowTest;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.syntax.Expression.SortKey;
import cdclab.engine.sql.syntax.Query;
import cdclab.engine.sql.syntax.Query.Select;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Binds one SELECT, in the order in which its clauses act. */
final class SelectBinder {
    private final Scope outer;
    private final Select select;
    private final Query query;
    private final From from;
    private final Operator filtered;
    private final Aggregation aggregation;
    private final Windows windows = new Windows();
    private final Scope selecting;
    private final SelectList items;

    /** The query gives the ORDER BY and paging, if they belong to this SELECT alone. */
    SelectBinder(Scope outer, Select select, Query query) {
        this.outer = outer;
        this.select = select;
        this.query = query;
        from = From.of(select.from(), outer);
        filtered = from.rows(select.where());
        aggregation = new Aggregation(from.scope(), select.groupBy());
        selecting = from.scope().allowing(aggregation, windows);
        items = new SelectList(select.items(), selecting);
    }

    BoundQuery bind() {
        int slot = outer.binder().newSlot();
        List<Scalar> columns = BoundQuery.readersOf(items.values(), slot);
        boolean assigns = !items.targets().isEmpty();
        Ordering ordering = ordering(assigns ? items.values() : columns);
        BitSet slots = from.slots();
        Operator rows = windows.over(grouped(slots), slots);
        if (assigns) {
            // Variables are set last and row by row, so that one can build on its own value in the order asked for.
            return new BoundQuery(
                    assign(sortAndLimit(rows, ordering, slots.stream().toArray())), slot, List.of(), List.of());
        }
        Operator projected = rows.project(items.values(), slot);
        return new BoundQuery(
                sortAndLimit(select.distinct() ? projected.distinct(slot) : projected, ordering, new int[] {slot}),
                slot,
                items.names(),
                columns);
    }

    /** Adds the aggregates' slot to {@code slots}, if there is grouping. */
    private Operator grouped(BitSet slots) {
        Optional<RowTest> having = select.having().map(from.scope().allowing(aggregation, null)::test);
        if (!aggregation.isNeeded() && having.isEmpty()) {
            return filtered;
        }
        Operator groups = aggregation.group(filtered, from.slots());
        slots.set(aggregation.slot());
        return having.map(groups::where).orElse(groups);
    }

    private Ordering ordering(List<Scalar> columns) {
        List<Scalar> keys = new ArrayList<>();
        for (SortKey key : query.orderBy()) {
            OptionalInt item = items.named(key.expression());
            if (item.isPresent()) {
                keys.add(columns.get(item.getAsInt()));
                continue;
            }
            int mark = outer.binder().mark();
            keys.add(selecting.scalar(key.expression()));
            if (select.distinct() && items.sameAs(key.expression(), mark).isEmpty()) {
                throw QueryErrors.ORDER_NOT_IN_DISTINCT.raise();
            }
        }
        return new Ordering(
                keys, query.orderBy().stream().map(SortKey::descending).toList());
    }

    private Operator sortAndLimit(Operator rows, Ordering ordering, int[] slots) {
        OptionalInt keySlot = ordering.keys().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(outer.binder().newSlot());
        Operator sorted = keySlot.isEmpty() ? rows : ordering.sort(rows, slots, keySlot.getAsInt());
        return Paging.page(
                Paging.top(sorted, select.top(), outer.with(List.of()), slots, keySlot), query, outer.with(List.of()));
    }

    private Operator assign(Operator rows) {
        return (frame, sink) -> rows.run(frame, () -> {
            for (int i = 0; i < items.targets().size(); i++) {
                Scalar value = items.values().get(i);
                items.targets().get(i).assign(value.evaluate(frame), value.type());
            }
            return sink.accept();
        });
    }
}

package cdclab.engine.sql.query;

import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.RowSink;
import cdclab.engine.sql.plan.Truth;
import cdclab.engine.sql.query.Conjunct.Restriction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The rows of a SELECT that only joins, filters and computes. As a view or derived table, it lets the restrictions of the
 * query around it reach the indexes of its own tables.
 *
 * @param shown for each item of the select list, the column that it shows as it is
 * @param filtered the rows of the FROM clause that meet the conditions
 * @param projection makes the rows of a source from those
 */
record PlainSelection(
        Operator whole,
        From from,
        List<Conjunct> conditions,
        Operator filtered,
        List<Optional<Scope.Found>> shown,
        UnaryOperator<Operator> projection)
        implements Operator {
    @Override
    public boolean run(Frame frame, RowSink sink) {
        return whole.run(frame, sink);
    }

    /** At least the rows that meet these restrictions on its columns; the caller still checks them. */
    Operator narrowedBy(List<Restriction> restrictions) {
        List<Conjunct> narrowed = new ArrayList<>(conditions);
        for (Restriction restriction : restrictions) {
            if (restriction.isConstant()) {
                restriction
                        .subject()
                        .column()
                        .flatMap(item -> shown.get(item.index()))
                        .filter(column -> from.slots().get(column.source().slot()))
                        .ifPresent(column -> narrowed.add(hint(restriction, column)));
            }
        }
        return projection.apply(narrowed.size() == conditions.size() ? filtered : from.rows(narrowed));
    }

    private static Conjunct hint(Restriction outer, Scope.Found column) {
        BitSet slots = new BitSet();
        slots.set(column.source().slot());
        Conjunct.Operand subject = new Conjunct.Operand(outer.subject().scalar(), slots, Optional.of(column));
        return new Conjunct(
                frame -> Truth.TRUE,
                slots,
                List.of(new Restriction(subject, outer.operator(), outer.values(), outer.members())));
    }
}

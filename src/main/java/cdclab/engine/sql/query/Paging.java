package cdclab.engine.sql.query;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Limit;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.sql.syntax.Expression;
import cdclab.engine.sql.syntax.Query;
import cdclab.engine.sql.syntax.Query.Top;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Binds TOP, OFFSET and FETCH. */
public final class Paging {
    private Paging() {}

    /**
     * The first rows of an input.
     *
     * @param slots what makes up a row, in case all must be counted first
     * @param keySlot where each row's sort keys are, if the input is sorted
     */
    public static Operator top(Operator input, Optional<Top> clause, Scope scope, int[] slots, OptionalInt keySlot) {
        if (clause.isEmpty()) {
            return input;
        }
        Top top = clause.get();
        if (top.withTies() && keySlot.isEmpty()) {
            throw QueryErrors.TIES_WITHOUT_ORDER.raise();
        }
        OptionalInt tieSlot = top.withTies() ? keySlot : OptionalInt.empty();
        if (!top.isPercent()) {
            return new Limit(input, frame -> 0, count(top.count(), scope), tieSlot);
        }
        Scalar percent = Coercion.to(SqlType.FLOAT, scope.scalar(top.count()));
        int[] saved = IntStream.concat(Arrays.stream(slots), keySlot.stream()).toArray();
        return (frame, sink) -> {
            Value share = percent.evaluate(frame);
            if (share.isNull() || share.asDouble() < 0 || share.asDouble() > 100) {
                throw QueryErrors.BAD_TOP.raise();
            }
            List<Frame.Saved> rows = input.saveAll(frame, saved);
            long wanted = (long) Math.ceil(rows.size() * share.asDouble() / 100);
            return new Limit((same, inner) -> frame.replay(saved, rows, inner), same -> 0, same -> wanted, tieSlot)
                    .run(frame, sink);
        };
    }

    /** The rows that a statement's TOP and the session's SET ROWCOUNT let it change. */
    public static Operator rowsToChange(Operator input, Optional<Top> clause, Scope scope, int[] slots) {
        return underRowCount(
                top(input, clause, scope, slots, OptionalInt.empty()),
                scope.binder().context().session());
    }

    public static Operator underRowCount(Operator input, Session session) {
        long limit = Long.parseLong(session.options().getOrDefault("ROWCOUNT", "0"));
        return limit == 0 ? input : new Limit(input, frame -> 0, frame -> limit, OptionalInt.empty());
    }

    static Operator page(Operator input, Query query, Scope scope) {
        return query.offset().isEmpty()
                ? input
                : new Limit(
                        input,
                        count(query.offset().get(), scope),
                        query.fetch().map(fetch -> count(fetch, scope)).orElse(frame -> Long.MAX_VALUE),
                        OptionalInt.empty());
    }

    private static ToLongFunction<Frame> count(Expression expression, Scope scope) {
        Scalar count = Coercion.to(SqlType.BIGINT, scope.scalar(expression));
        return frame -> {
            Value rows = count.evaluate(frame);
            if (rows.isNull() || rows.asLong() < 0) {
                throw (rows.isNull() ? QueryErrors.BAD_TOP : QueryErrors.NEGATIVE_TOP).raise();
            }
            return rows.asLong();
        };
    }
}

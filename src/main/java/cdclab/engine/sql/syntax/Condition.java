package cdclab.engine.sql.syntax;

import java.util.List;
import java.util.Optional;

/** Something that is true, false or unknown. In T-SQL it is not a value. */
public sealed interface Condition {
    /** BETWEEN is reduced to two of these. */
    record Comparison(ComparisonOperator operator, Expression left, Expression right) implements Condition {}

    /** Both conditions. */
    record And(Condition left, Condition right) implements Condition {}

    /** Either condition. */
    record Or(Condition left, Condition right) implements Condition {}

    /** Every negated form, such as NOT IN, is reduced to this. */
    record Not(Condition operand) implements Condition {}

    /** IS NULL. */
    record IsNull(Expression operand) implements Condition {}

    /** IS DISTINCT FROM. */
    record IsDistinct(Expression left, Expression right) implements Condition {}

    /** IN with a list of values. */
    record InList(Expression operand, List<Expression> values) implements Condition {}

    /** A comparison with ANY row of a query, to which IN and ALL are reduced. */
    record AnyRow(ComparisonOperator operator, Expression operand, Query query) implements Condition {}

    /** EXISTS. */
    record Exists(Query query) implements Condition {}

    /** LIKE. */
    record Like(Expression operand, Expression pattern, Optional<Expression> escape) implements Condition {}
}

package cdclab.engine.sql.query;

import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.plan.RowTest;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.syntax.ComparisonOperator;
import cdclab.engine.storage.row.Field;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * One of the conditions that AND joins, with what a planner needs to know of it.
 *
 * @param slots the rows that it reads
 * @param restrictions the ways in which it narrows a source down, if any
 */
record Conjunct(RowTest test, BitSet slots, List<Restriction> restrictions) {
    /** One side of a comparison. It has a field if it is a stored column, compared as it is. */
    record Operand(Scalar scalar, BitSet slots, Optional<Field> field) {}

    /** Says that the subject compares so with one of the values. Only IN has several. */
    record Restriction(Operand subject, ComparisonOperator operator, List<Operand> values) {
        /** Whether it narrows down the source in a slot by values that are known before that source is read. */
        boolean narrows(int slot, BitSet unread) {
            return subject.slots.get(slot)
                    && subject.slots.cardinality() == 1
                    && values.stream()
                            .noneMatch(
                                    value -> value.slots.intersects(unread) || value.slots.get(Binder.VOLATILE_SLOT));
        }

        boolean isEquality() {
            return operator == ComparisonOperator.EQUAL && values.size() == 1;
        }

        /** An equality with another source's row, rather than with a constant. */
        boolean joins() {
            return isEquality() && !values.get(0).slots.isEmpty();
        }

        Scalar value() {
            return values.get(0).scalar;
        }
    }

    static Operator filter(Operator input, List<Conjunct> conjuncts) {
        Operator filtered = input;
        for (Conjunct conjunct : conjuncts) {
            filtered = filtered.where(conjunct.test);
        }
        return filtered;
    }

    static List<Restriction> narrowing(List<Conjunct> conjuncts, int slot, BitSet unread) {
        return conjuncts.stream()
                .flatMap(conjunct -> conjunct.restrictions.stream())
                .filter(restriction -> restriction.narrows(slot, unread))
                .toList();
    }
}

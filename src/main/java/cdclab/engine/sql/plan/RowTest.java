package cdclab.engine.sql.plan;

import java.util.List;
import java.util.function.BinaryOperator;

/** A bound condition. */
@FunctionalInterface
public interface RowTest {
    /** A comparison with the word NULL, which SQL Server settles without reading anything. */
    RowTest UNKNOWN = frame -> Truth.UNKNOWN;

    Truth test(Frame frame);

    default boolean holds(Frame frame) {
        return test(frame) == Truth.TRUE;
    }

    static RowTest all(List<RowTest> tests) {
        return inTurn(tests, Truth.TRUE, Truth::and, Truth.FALSE);
    }

    static RowTest any(List<RowTest> tests) {
        return inTurn(tests, Truth.FALSE, Truth::or, Truth.TRUE);
    }

    /** AND for a filter, to which unknown is as decisive as false. */
    static RowTest eachHolds(List<RowTest> tests) {
        return inTurn(tests, Truth.TRUE, (before, next) -> Truth.of(next == Truth.TRUE), Truth.FALSE);
    }

    private static RowTest inTurn(List<RowTest> tests, Truth ofNone, BinaryOperator<Truth> combine, Truth decisive) {
        RowTest[] each = tests.toArray(new RowTest[0]);
        return tests.size() == 1
                ? tests.get(0)
                : frame -> {
                    Truth truth = ofNone;
                    for (int i = 0; truth != decisive && i < each.length; i++) {
                        truth = combine.apply(truth, each[i].test(frame));
                    }
                    return truth;
                };
    }
}

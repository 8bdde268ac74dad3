package cdclab.engine.sql.plan;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/** A bound window function. */
public sealed interface Analytic {
    SqlType type();

    /** Numbers the rows as they come, so a TOP can stop it early. */
    @FunctionalInterface
    non-sealed interface Ranking extends Analytic {
        /** Rows and groups of peers both count from 1. */
        long rank(long row, long firstPeer, long peerGroup);

        @Override
        default SqlType type() {
            return SqlType.BIGINT;
        }
    }

    /** Sees a whole partition, with the arguments of every row, before it gives the value of any. */
    record OfPartition(SqlType type, List<Scalar> arguments, Function<Partition, IntFunction<Value>> values)
            implements Analytic {}
}

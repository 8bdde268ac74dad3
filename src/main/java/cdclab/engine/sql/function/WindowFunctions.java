package cdclab.engine.sql.function;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.plan.Analytic;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Partition;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;
import java.util.function.BiFunction;

/** The ranking and analytic functions. */
final class WindowFunctions {
    private static final SqlError BAD_TILES = SqlError.ofStatement(
                    4116, "The function 'ntile' takes only a positive int or bigint expression as its input.")
            .withSeverity(15);
    private static final SqlError NEGATIVE_OFFSET =
            SqlError.ofStatement(8730, "Offset parameter for Lag and Lead functions cannot be a negative value.");

    private WindowFunctions() {}

    static List<Builtin> all() {
        return List.of(
                ranking("ROW_NUMBER", "The row's position in its partition.", (row, firstPeer, peerGroup) -> row),
                ranking(
                        "RANK",
                        "The row's rank; ties share one, and leave a gap.",
                        (row, firstPeer, peerGroup) -> firstPeer),
                ranking(
                        "DENSE_RANK",
                        "The row's rank; ties share one, and leave no gap.",
                        (row, firstPeer, peerGroup) -> peerGroup),
                named("NTILE")
                        .describedAs("Which of some nearly equal groups the row falls in.")
                        .parameter("groups")
                        .analyses(arguments -> new Analytic.OfPartition(
                                SqlType.BIGINT, arguments, partition -> row -> tile(partition, row))),
                shifting("LAG", "an earlier", -1),
                shifting("LEAD", "a later", 1),
                edge("FIRST_VALUE", "first", Partition::frameStart),
                edge("LAST_VALUE", "last", (partition, row) -> partition.frameEnd(row) - 1),
                share(
                        "PERCENT_RANK",
                        "The share of the other rows that come before this one.",
                        (partition, row) -> (double) partition.peersStart(row) / Math.max(1, partition.size() - 1)),
                share(
                        "CUME_DIST",
                        "The share of the rows that do not come after this one.",
                        (partition, row) -> (double) partition.peersEnd(row) / partition.size()));
    }

    private static Builtin ranking(String name, String description, Analytic.Ranking ranking) {
        return named(name).describedAs(description).analyses(none -> ranking);
    }

    /** The larger groups come first. */
    private static Value tile(Partition partition, int row) {
        if (!(partition.argument(row, 0) instanceof Value.Int groups) || groups.value() < 1) {
            throw BAD_TILES.raise();
        }
        long small = partition.size() / groups.value();
        long largeGroups = partition.size() % groups.value();
        return Value.of(1 + (row < largeGroups * (small + 1) ? row / (small + 1) : (row - largeGroups) / small));
    }

    private static Builtin shifting(String name, String which, int direction) {
        return named(name)
                .describedAs("The value in " + which + " row of the partition, or the default if there is none.")
                .parameter("value")
                .optional("offset")
                .optional("default")
                .analyses(arguments -> {
                    SqlType type = arguments.get(0).type();
                    Scalar otherwise = arguments.size() > 2
                            ? Coercion.to(type, arguments.get(2))
                            : Scalar.literal(Value.NULL, type);
                    return new Analytic.OfPartition(
                            type,
                            List.of(arguments.get(0), Operands.optional(arguments, 1, 1), otherwise),
                            partition -> row -> shifted(partition, row, direction));
                });
    }

    private static Value shifted(Partition partition, int row, int direction) {
        Value offset = partition.argument(row, 1);
        if (offset.isNull()) {
            return offset;
        }
        if (offset.asLong() < 0) {
            throw NEGATIVE_OFFSET.raise();
        }
        long other = row + direction * offset.asLong();
        return other >= 0 && other < partition.size() ? partition.argument((int) other, 0) : partition.argument(row, 2);
    }

    private static Builtin edge(String name, String which, BiFunction<Partition, Integer, Integer> chosen) {
        return named(name)
                .describedAs("The value in the " + which + " row of the frame.")
                .parameter("value")
                .with(Signature.Trait.TAKES_FRAME)
                .analyses(arguments -> new Analytic.OfPartition(
                        arguments.get(0).type(),
                        arguments,
                        partition -> row -> partition.frameStart(row) < partition.frameEnd(row)
                                ? partition.argument(chosen.apply(partition, row), 0)
                                : Value.NULL));
    }

    private static Builtin share(String name, String description, BiFunction<Partition, Integer, Double> share) {
        return named(name)
                .describedAs(description)
                .analyses(none -> new Analytic.OfPartition(
                        SqlType.FLOAT, none, partition -> row -> Value.of(share.apply(partition, row))));
    }
}

package cdclab.engine.sql.builtin;

import cdclab.engine.sql.plan.Aggregate;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;
import java.util.function.Function;

/** A function that folds a group of rows into one value. */
public record AggregateFunction(Signature signature, Function<List<Scalar>, Aggregate> binder) implements Builtin {}

package cdclab.engine.sql.builtin;

import cdclab.engine.sql.plan.Analytic;
import cdclab.engine.sql.plan.Scalar;
import java.util.List;
import java.util.function.Function;

/** A function that needs an OVER clause with ORDER BY. */
public record WindowFunction(Signature signature, Function<List<Scalar>, Analytic> binder) implements Builtin {}

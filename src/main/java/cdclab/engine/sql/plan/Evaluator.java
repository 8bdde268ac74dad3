package cdclab.engine.sql.plan;

import cdclab.engine.core.Value;

/** Computes a value from the current rows. */
@FunctionalInterface
public interface Evaluator {
    Value evaluate(Frame frame);
}

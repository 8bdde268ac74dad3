package cdclab.engine.sql.execution;

import cdclab.engine.sql.plan.Frame;

/** A bound statement. It sets {@code @@ROWCOUNT} itself. */
@FunctionalInterface
public interface Action {
    void run(Frame frame);
}

package cdclab.cli;

import cdclab.engine.sql.runtime.Output;
import java.time.Duration;

/** Prints a run's output in one format. */
interface Printer {
    void print(Output output);

    default void batchEnded(int line, Duration elapsed) {}
}

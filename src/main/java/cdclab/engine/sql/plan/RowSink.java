package cdclab.engine.sql.plan;

/** Takes the rows that a frame holds now, and answers false when it wants no more. */
@FunctionalInterface
public interface RowSink {
    boolean accept();
}

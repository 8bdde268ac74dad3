package cdclab.engine.sql.plan;

/** A bound condition. */
@FunctionalInterface
public interface RowTest {
    Truth test(Frame frame);

    default boolean holds(Frame frame) {
        return test(frame) == Truth.TRUE;
    }
}

package cdclab.engine;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlException;
import java.util.Arrays;
import java.util.Optional;

/**
 * Why work ended early. The server then stands as it did before the statement that was under way.
 *
 * @param fault the engine's own failure, if that was the cause
 */
public record Interruption(Cause cause, Optional<Throwable> fault) {
    private static final SqlError NO_MEMORY = SqlError.ofStatement(
                    701, "There is insufficient system memory in resource pool 'default' to run this query.")
            .withSeverity(17);
    private static final SqlError FAULT = SqlError.ofStatement(
                    3624, "CDC Lab met an internal fault, and stands as it did before the statement: %s")
            .withSeverity(20);

    /** What ended the work. */
    public enum Cause {
        STOPPED,
        OUT_OF_MEMORY,
        INTERNAL_FAULT
    }

    /** What to tell the user; nothing for a stop, since whoever asked for it knows why. */
    public Optional<SqlException> asError() {
        return switch (cause) {
            case STOPPED -> Optional.empty();
            case OUT_OF_MEMORY -> Optional.of(NO_MEMORY.raise());
            case INTERNAL_FAULT ->
                fault.map(thrown -> FAULT.raise(thrown
                        + Arrays.stream(thrown.getStackTrace())
                                .findFirst()
                                .map(frame -> " in " + frame)
                                .orElse("")));
        };
    }
}

package cdclab.engine.storage;

import cdclab.engine.log.LogSubject;
import java.util.Optional;

/** The subject of the record by which TRUNCATE restarts a table's identity, with the value that it had reached. */
record IdentityReset(int tableId, Optional<Long> lastValue) implements LogSubject {}

package cdclab.engine.storage;

import cdclab.engine.log.LogSubject;
import cdclab.engine.log.Lsn;

/** The subject of a COMMIT or ABORT record. */
public record TransactionEnd(
        Transaction transaction, long beginPosition, Lsn beginLsn, long endedAt, long trackedRecords)
        implements LogSubject {}

package cdclab.engine.cdc;

import cdclab.engine.log.LogRecord;
import cdclab.engine.log.Lsn;
import cdclab.engine.storage.TransactionEnd;

/** A committed transaction that capture has yet to deliver. */
public record PendingTransaction(Lsn beginLsn, Lsn commitLsn, long committedAt) {
    static PendingTransaction of(LogRecord commit) {
        TransactionEnd end = (TransactionEnd) commit.subject();
        return new PendingTransaction(end.beginLsn(), commit.lsn(), end.endedAt());
    }
}

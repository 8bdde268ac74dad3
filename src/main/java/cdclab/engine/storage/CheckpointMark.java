package cdclab.engine.storage;

import cdclab.engine.log.LogSubject;
import cdclab.engine.log.Lsn;

/** The subject of a checkpoint's records. */
public record CheckpointMark(long takenAt, int openTransactions, Lsn minLsn) implements LogSubject {}

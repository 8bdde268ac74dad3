package cdclab.engine.storage;

import cdclab.engine.log.LogSubject;

/** The subject of a BEGIN record. */
public record TransactionBegin(Transaction transaction) implements LogSubject {}

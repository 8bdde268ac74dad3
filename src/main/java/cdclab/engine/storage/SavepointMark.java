package cdclab.engine.storage;

import cdclab.engine.log.LogSubject;

/** The subject of the record that SAVE TRANSACTION writes. */
public record SavepointMark(String name) implements LogSubject {}

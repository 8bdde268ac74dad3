package cdclab.engine.cdc;

import cdclab.engine.log.Lsn;

/** A row of {@code cdc.ddl_history}. */
public record DdlEntry(boolean requiredColumnUpdate, String command, Lsn lsn, long time) {}

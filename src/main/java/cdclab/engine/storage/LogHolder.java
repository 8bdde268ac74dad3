package cdclab.engine.storage;

import cdclab.engine.core.ReuseWait;

/** Something that needs the log from a position on. */
public record LogHolder(ReuseWait reason, long position) {}

package cdclab.lab;

import cdclab.lab.script.ScriptItem;

/** Something that was done in a lab, on which connection, and the lab time at which it began. */
public record HistoryEntry(ScriptItem item, String connection, long startedAt) {}

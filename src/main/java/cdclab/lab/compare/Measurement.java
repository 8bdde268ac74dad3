package cdclab.lab.compare;

/** One design's run on the sample. Storage is what it added beside the table, before cleanup. */
record Measurement(Phase statements, Phase capture, Phase cleanup, long storageBytes) {}

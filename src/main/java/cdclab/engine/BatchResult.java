package cdclab.engine;

import java.util.Optional;

/**
 * How a batch ended.
 *
 * @param statements how many were run and kept; running the batch again with this limit ends in the same state
 * @param line where the last top-level statement that was begun starts
 */
public record BatchResult(long statements, int line, Optional<Interruption> interruption) {}

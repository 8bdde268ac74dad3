package cdclab.engine;

import java.util.Optional;

/**
 * How a batch ended.
 *
 * @param statements how many were run and kept; running the batch again with this limit ends in the same state
 */
public record BatchResult(long statements, Optional<Interruption> interruption) {}

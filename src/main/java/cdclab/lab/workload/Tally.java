package cdclab.lab.workload;

import cdclab.engine.core.EngineEvent.RowCounts;
import cdclab.engine.sql.runtime.Output;
import java.util.Optional;

/** How many of a workload's statements succeeded, by kind, and how many failed. */
public record Tally(RowCounts done, long failed, Optional<Output.Failure> lastFailure) {
    static final Tally NONE = new Tally(RowCounts.NONE, 0, Optional.empty());

    Tally plus(Operation operation, Optional<Output.Failure> failure) {
        if (failure.isPresent()) {
            return new Tally(done, failed + 1, failure);
        }
        RowCounts one = switch (operation) {
            case INSERT -> new RowCounts(1, 0, 0);
            case UPDATE -> new RowCounts(0, 1, 0);
            case DELETE -> new RowCounts(0, 0, 1);
        };
        return new Tally(done.plus(one), failed, lastFailure);
    }
}

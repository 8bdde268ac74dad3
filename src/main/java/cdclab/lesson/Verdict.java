package cdclab.lesson;

import java.util.List;
import java.util.Optional;

/** How a step stands in a lab. */
public sealed interface Verdict {
    /** The step's own SQL has not all been run yet. */
    record NotRun(boolean isBegun) implements Verdict {}

    /**
     * What came of a prediction.
     *
     * @param matching the indexes of the choices that came true
     */
    record Settled(List<Integer> matching, String outcome) implements Verdict {}

    /** How far a goal is met, with a condition for each batch of its check. */
    record Checked(List<Condition> conditions) implements Verdict {
        public boolean isMet() {
            return conditions.stream().allMatch(Condition::holds);
        }
    }

    /** One batch of a goal's check, and the comment that opens it. */
    record Condition(Optional<String> label, List<Fault> faults) {
        public boolean holds() {
            return faults.isEmpty();
        }
    }
}

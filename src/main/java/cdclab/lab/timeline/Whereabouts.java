package cdclab.lab.timeline;

import java.util.List;

/**
 * Where a lab stands on its timeline.
 *
 * @param tip the end of the future that is being followed
 * @param otherTips the ends of the futures that were left
 */
public record Whereabouts(Milestone present, Milestone tip, List<Milestone> otherTips) {
    public boolean isInThePast() {
        return !present.equals(tip);
    }
}

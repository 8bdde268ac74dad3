package cdclab.lab.timeline;

import cdclab.lab.LabState;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The snapshots that make a rewind instant. Past their budget the least recently used go, to be rebuilt by replay. */
final class RestorePoints {
    /** About what a snapshot's own objects and the pages copied for it take. */
    private static final long BYTES_PER_SNAPSHOT = 48 * 1024;

    private static final int FEWEST_KEPT = 2;

    private final long budgetBytes;
    private final Map<Milestone, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);
    private long keptBytes;

    private record Kept(LabState state, long bytes) {}

    RestorePoints(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    Optional<LabState> find(Milestone milestone) {
        return Optional.ofNullable(kept.get(milestone)).map(Kept::state);
    }

    /** A snapshot keeps alive about as much as was logged to reach it, since the log holds every row that changed. */
    void keep(Milestone milestone, LabState state, long loggedBytes) {
        if (kept.putIfAbsent(milestone, new Kept(state, BYTES_PER_SNAPSHOT + loggedBytes)) == null) {
            keptBytes += BYTES_PER_SNAPSHOT + loggedBytes;
        }
        Iterator<Kept> leastRecent = kept.values().iterator();
        while (keptBytes > budgetBytes && kept.size() > FEWEST_KEPT) {
            keptBytes -= leastRecent.next().bytes;
            leastRecent.remove();
        }
    }

    /** Tells whether there were any. */
    boolean dropAll() {
        boolean hadAny = !kept.isEmpty();
        kept.clear();
        keptBytes = 0;
        return hadAny;
    }
}

package cdclab.lab.timeline;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The snapshots that make a rewind instant. Past their budget the least recently used go, to be rebuilt by replay. */
final class RestorePoints {
    private static final int FEWEST_KEPT = 2;

    private final long budgetBytes;
    private final Map<Milestone, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);
    private long keptBytes;

    private record Kept(RestorePoint point, long bytes) {}

    RestorePoints(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    Optional<RestorePoint> find(Milestone milestone) {
        return Optional.ofNullable(kept.get(milestone)).map(Kept::point);
    }

    void keep(Milestone milestone, RestorePoint point, RestorePoint previous) {
        long bytes = point.bytesBeyond(previous);
        if (kept.putIfAbsent(milestone, new Kept(point, bytes)) == null) {
            keptBytes += bytes;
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

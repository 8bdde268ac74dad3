package cdclab.lab.timeline;

import cdclab.engine.core.Writer;
import cdclab.lab.LabState;
import cdclab.lab.view.Trends;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A lab between two commands, with what its charts showed. */
record RestorePoint(LabState state, Map<Integer, List<Trends.Reading>> trends) {
    /** About what a snapshot's own objects, and the pages and log chunks copied for it, take. */
    private static final long BYTES_PER_SNAPSHOT = 128 * 1024;

    private static final long BYTES_PER_READING = 1024;

    /** About how much more it keeps alive than the one before. The log holds every row that changed, so it is the measure. */
    long bytesBeyond(RestorePoint previous) {
        Set<Trends.Reading> added = Collections.newSetFromMap(new IdentityHashMap<>());
        trends.values().forEach(added::addAll);
        previous.trends.values().forEach(readings -> readings.forEach(added::remove));
        return BYTES_PER_SNAPSHOT
                + added.size() * BYTES_PER_READING
                + Math.max(0, loggedBytes() - previous.loggedBytes());
    }

    private long loggedBytes() {
        return state.server().state().storage().databases().stream()
                .flatMapToLong(database -> Arrays.stream(Writer.values()).mapToLong(database.log()::bytesWrittenBy))
                .sum();
    }
}

package cdclab.lab.workload;

import cdclab.engine.core.SeededRandom;
import cdclab.lab.script.Mix;

/** What one statement of a workload does. */
public enum Operation {
    INSERT,
    UPDATE,
    DELETE;

    static Operation drawnFrom(Mix mix, SeededRandom random) {
        int drawn = Math.floorMod(random.nextLong(), mix.total());
        return drawn < mix.inserts() ? INSERT : drawn < mix.inserts() + mix.updates() ? UPDATE : DELETE;
    }
}

package cdclab.engine.agent;

import cdclab.engine.core.EngineObserver;
import cdclab.engine.core.LabClock;
import java.util.List;

/** Lets lab time pass. Advancing in pieces gives the same as advancing at once. */
public final class Scheduler {
    private static final int RUNS_PER_PULSE = 256;

    private Scheduler() {}

    /** Runs the jobs that fall due up to a time, in order of due time and then of their place in the list. */
    public static void advance(LabClock clock, long time, List<Job> jobs, EngineObserver observer) {
        for (long runs = 1; ; runs++) {
            Job next = null;
            long dueAt = Job.NEVER;
            for (int i = 0; i < jobs.size(); i++) {
                long candidate = jobs.get(i).dueAt();
                if (candidate < dueAt) {
                    next = jobs.get(i);
                    dueAt = candidate;
                }
            }
            if (next == null || dueAt > time) {
                clock.advanceTo(time);
                return;
            }
            clock.advanceTo(dueAt);
            next.run();
            if (runs % RUNS_PER_PULSE == 0) {
                observer.pulse();
            }
        }
    }
}

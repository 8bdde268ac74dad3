package cdclab.lab.compare;

import cdclab.lab.script.Durations;
import cdclab.lab.view.Words;
import java.time.Duration;

/**
 * The life of a real server, to which the measurements are projected.
 *
 * @param changesPerHour rows changed, in the workload's mix
 * @param backupInterval between log backups; zero stands for SIMPLE recovery
 * @param outage the longest time for which capture may be down
 */
public record Outlook(long changesPerHour, Duration retention, Duration backupInterval, Duration outage) {
    public static final Outlook USUAL =
            new Outlook(10_000, Duration.ofDays(3), Duration.ofMinutes(15), Duration.ofHours(4));

    public Outlook {
        if (changesPerHour < 1 || changesPerHour > Scenario.LARGEST_COUNT) {
            throw new CannotCompare(
                    "The rate must be from 1 to " + Words.number(Scenario.LARGEST_COUNT) + " changes an hour.");
        }
        if (retention.toMinutes() < 1) {
            throw new CannotCompare("The retention must be at least a minute.");
        }
    }

    public String inWords() {
        return Words.count(changesPerHour, "change") + " an hour, kept " + Words.minutes(retention.toMinutes()) + "; "
                + (backupInterval.isZero() ? "SIMPLE recovery" : "log backups every " + Durations.spell(backupInterval))
                + "; capture down for up to " + Durations.spell(outage);
    }

    double changesIn(Duration time) {
        return changesPerHour * (double) time.toMillis() / Duration.ofHours(1).toMillis();
    }
}

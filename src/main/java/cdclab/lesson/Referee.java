package cdclab.lesson;

import cdclab.engine.sql.runtime.Output;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.lab.HistoryEntry;
import cdclab.lab.Lab;
import cdclab.lab.LabState;
import cdclab.lab.script.ScriptItem;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges one step, on throwaway copies of a lab. The window and {@code check} share it.
 *
 * @param opening the lab as the step opened, after its set-up
 * @param timeout for any one batch
 */
public record Referee(Step step, LabState opening, Duration timeout) {
    /** The output is that of the step's own SQL. */
    public Verdict judge(LabState now, List<Output> output) {
        List<HistoryEntry> then = opening.history().entries();
        List<HistoryEntry> all = now.history().entries();
        int shared = Arrays.mismatch(then.toArray(), all.toArray());
        double share = step.sql().shareRunIn(shared < 0 ? List.of() : all.subList(shared, all.size()));
        Verdict notRun = new Verdict.NotRun(share > 0);
        if (step.challenge() instanceof Challenge.Goal goal) {
            Verdict.Checked checked = check(goal, now);
            // The learner may have mended the step's SQL before running it. But that SQL may be what first upsets the
            // goal.
            return share == 1 || (checked.isMet() && !check(goal, opening).isMet()) ? checked : notRun;
        }
        return share == 1 ? settle((Challenge.Prediction) step.challenge(), now, output) : notRun;
    }

    /** The comment that opens a batch. */
    public static Optional<String> labelOf(ScriptItem item) {
        String label = (item instanceof ScriptItem.SqlItem sql ? sql.batch().text() : "")
                .lines()
                .map(String::strip)
                .dropWhile(String::isEmpty)
                .takeWhile(line -> line.startsWith("-- "))
                .map(line -> line.substring(2).strip())
                .collect(Collectors.joining(" "));
        return Optional.of(label).filter(words -> !words.isEmpty());
    }

    Verdict.Settled settle(Challenge.Prediction prediction, LabState now, List<Output> output) {
        List<Output> all = Stream.concat(
                        output.stream(), aside(now).run(prediction.query().items()).stream())
                .toList();
        return new Verdict.Settled(
                IntStream.range(0, prediction.choices().size())
                        .filter(index ->
                                prediction.choices().get(index).outcome().matches(all))
                        .boxed()
                        .toList(),
                Outcome.describe(all));
    }

    Verdict.Checked check(Challenge.Goal goal, LabState now) {
        Rehearsal copy = aside(now);
        return new Verdict.Checked(goal.check().items().stream()
                .map(item -> new Verdict.Condition(labelOf(item), copy.hold(List.of(item))))
                .toList());
    }

    private Rehearsal aside(LabState now) {
        ServerState then = opening.server().state();
        return Rehearsal.from(now, timeout)
                .asideIn(then.databaseOf(then.findSession(Lab.FIRST_CONNECTION).orElseThrow())
                        .name());
    }
}

package cdclab.lesson;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.Lab;
import cdclab.lab.TimedRun;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptReader;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;

/** Runs a case file in a new lab, and holds each batch to the expectations in its comments. */
public final class CaseChecker {
    /** A fixed start, so that a case gives the same on every day. */
    private static final LocalDateTime START = LocalDateTime.of(2027, 3, 1, 9, 0);

    private CaseChecker() {}

    /** One way in which a batch falls short. */
    public record Fault(int line, String problem) {}

    /** None if the case holds. A batch that runs for longer than the timeout is stopped, which is a fault. */
    public static List<Fault> check(String script, Duration timeout) {
        List<Output> output = new ArrayList<>();
        TimedRun run = new TimedRun(timeout, output::add, (line, elapsed) -> {});
        Lab lab = new Lab(START, run);
        List<Fault> faults = new ArrayList<>();
        for (ScriptItem item : ScriptReader.read(script)) {
            output.clear();
            run.run(lab, item);
            Expectations expected = Expectations.in(
                    item instanceof ScriptItem.SqlItem sql ? sql.batch().text() : "");
            expected.faultsOf(output).forEach(problem -> faults.add(new Fault(item.line(), problem)));
        }
        return faults;
    }
}

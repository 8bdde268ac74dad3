package cdclab.cli;

import cdclab.lesson.CaseChecker;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code cdc-lab check}. */
@Command(name = "check", description = "Check case files against the expectations in their comments.")
public final class CheckCommand extends ScriptCommand {
    @Override
    boolean run(List<Script> scripts, PrintWriter out) {
        int holding = 0;
        for (Script script : scripts) {
            List<CaseChecker.Fault> faults = CaseChecker.check(script.text(), timeout);
            faults.forEach(fault -> out.println(script.name() + ":" + fault.line() + ": " + fault.problem()));
            holding += faults.isEmpty() ? 1 : 0;
        }
        out.println(holding + " of " + scripts.size() + " cases hold");
        return holding == scripts.size();
    }
}

package cdclab.cli;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.Lab;
import cdclab.lab.TimedRun;
import cdclab.lab.script.Piecewise;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptReader;
import cdclab.lab.script.SqlcmdVariables;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code cdc-lab run}. */
@Command(name = "run", description = "Run scripts in one new lab, going on after errors as SSMS does.")
public final class RunCommand extends ScriptCommand {
    private static final int PRINTS_PER_FLUSH = 1024;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or jsonl.")
    private Format format = Format.TABLE;

    @Option(
            names = "--each-statement",
            description = "Run top-level statements one at a time, each followed by the pace. Variables live until GO.")
    private boolean eachStatement;

    @Option(names = "-v", paramLabel = "NAME=VALUE", description = "Give $$(NAME) a value.")
    private Map<String, String> variables = new HashMap<>();

    private int failures;
    private long printed;
    private boolean outputIsLost;

    @Override
    boolean run(List<Script> scripts, PrintWriter out) throws IOException {
        Printer printer = format.printer(out, spec.commandLine().getErr());
        TimedRun run = new TimedRun(
                timeout,
                output -> {
                    failures += output instanceof Output.Failure ? 1 : 0;
                    printer.print(output);
                    outputIsLost = outputIsLost || (++printed % PRINTS_PER_FLUSH == 0 && out.checkError());
                },
                printer::batchEnded);
        run.stopWhen(() -> outputIsLost);
        Lab lab = Lab.startingNow(run);
        SqlcmdVariables sqlcmd = new SqlcmdVariables(variables);
        for (Script script : scripts) {
            for (ScriptItem item : ScriptReader.read(script.text(), 1, sqlcmd)) {
                for (ScriptItem piece : eachStatement ? Piecewise.split(List.of(item)) : List.of(item)) {
                    int failuresBefore = failures;
                    run.run(lab, piece);
                    if (failures > failuresBefore && sqlcmd.exitsOnErrorAt(piece.lastLine())) {
                        return false;
                    }
                }
                if (out.checkError()) {
                    return false;
                }
            }
        }
        return failures == 0;
    }
}

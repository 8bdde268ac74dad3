package cdclab;

import cdclab.cli.CheckCommand;
import cdclab.cli.CompareCommand;
import cdclab.cli.RunCommand;
import cdclab.ui.LabApplication;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Parses the command line; with no subcommand, opens the window. */
@Command(
        name = "cdc-lab",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        subcommands = {RunCommand.class, CheckCommand.class, CompareCommand.class},
        description = "Watch SQL Server's Change Data Capture work. With no command, opens the window.")
public final class Main implements Runnable {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A script to open in the editor. It is not run.")
    private Optional<Path> file = Optional.empty();

    /** Reads the version from the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "CDC Lab "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }

    public static void main(String[] arguments) {
        PrintWriter out =
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8)));
        int status = commandLine(out, new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8), true))
                .execute(arguments);
        out.flush();
        System.exit(status);
    }

    static CommandLine commandLine(PrintWriter out, PrintWriter err) {
        return new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(out)
                .setErr(err);
    }

    @Override
    public void run() {
        LabApplication.open(file);
    }
}

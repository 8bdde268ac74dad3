package cdclab.lab;

import cdclab.engine.BatchResult;
import cdclab.engine.Interruption;
import cdclab.engine.Server;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.Ticks;
import cdclab.engine.sql.runtime.Output;
import cdclab.engine.storage.Database;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptItem.CommandItem;
import cdclab.lab.script.ScriptItem.FaultyItem;
import cdclab.lab.script.ScriptItem.SqlItem;
import cdclab.lab.script.ScriptReader;
import cdclab.lab.task.OutputSwitch;
import cdclab.lab.task.TaskRunner;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A server, and the one way in: everything is a batch or a lab command, and everything that runs goes into the history. */
public final class Lab {
    public static final String FIRST_CONNECTION = "A";

    static final SqlError BAD_COMMAND = SqlError.ofStatement(50_000, "%s");

    private static final Duration DEFAULT_PACE = Duration.ofSeconds(10);
    private static final long DEFAULT_SEED = 1;

    private final LabListener listener;
    private final Server server;
    private final TaskRunner taskRunner;
    private String connection = FIRST_CONNECTION;
    private Duration pace = DEFAULT_PACE;
    private History history = History.EMPTY;

    /** An empty server. Its history starts with the settings that it would take to make it again. */
    public Lab(LocalDateTime start, LabListener listener) {
        this.listener = listener;
        OutputSwitch output = new OutputSwitch(listener);
        server = new Server(Ticks.of(start), DEFAULT_SEED, output);
        taskRunner = new TaskRunner(server, output);
        server.state().connect(connection);
        Stream.of(
                        new LabCommand.Format(LabCommand.FORMAT),
                        new LabCommand.SetClock(start),
                        new LabCommand.SetSeed(DEFAULT_SEED))
                .forEach(setting -> record(new CommandItem(0, setting), now()));
    }

    public static Lab startingNow(LabListener listener) {
        return new Lab(LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS), listener);
    }

    /** The connection on which the next batch runs. */
    public String connection() {
        return connection;
    }

    /** The lab's time, in ticks. */
    public long now() {
        return server.state().clock().now();
    }

    /** A database as it is this instant, for the listener to read sizes from in the middle of the work. */
    public Optional<Database> liveDatabase(int id) {
        return server.state().storage().find(id);
    }

    /** See {@link Server#whenMemoryRunsShort}. */
    public void whenMemoryRunsShort(BooleanSupplier relief) {
        server.whenMemoryRunsShort(relief);
    }

    public LabState state() {
        return new LabState(server.snapshot(), connection, pace, history, taskRunner.tasks());
    }

    public void restore(LabState state) {
        server.restore(state.server());
        connection = state.connection();
        pace = state.pace();
        history = state.history();
        taskRunner.setTasks(state.tasks());
    }

    /** Runs a script, going on after errors. False if it was stopped. */
    public boolean run(String script) {
        return run(ScriptReader.read(script));
    }

    public boolean run(List<ScriptItem> items) {
        return items.stream().allMatch(this::run);
    }

    /** False if the listener stopped it. An item that is refused, or that meets a fault outside its statements, leaves no trace. */
    public boolean run(ScriptItem item) {
        LabState before = state();
        try {
            if (item instanceof FaultyItem faulty) {
                throw BAD_COMMAND.raise(faulty.problem());
            }
            return item instanceof SqlItem sql ? runSql(sql) : runCommand((CommandItem) item);
        } catch (SqlException refused) {
            restore(before);
            listener.output(Output.Failure.of(item.line(), refused));
            return true;
        } catch (RuntimeException | VirtualMachineError fault) {
            restore(before);
            return goesOnAfter(Optional.of(Interruption.by(fault)), item.line());
        }
    }

    /** Reports any error that ended an item early. Only a stop ends the script too. */
    private boolean goesOnAfter(Optional<Interruption> interruption, int line) {
        interruption.flatMap(ended -> ended.asFailure(line)).ifPresent(listener::output);
        return interruption
                .filter(ended -> ended.cause() == Interruption.Cause.STOPPED)
                .isEmpty();
    }

    private boolean runSql(SqlItem item) {
        if (!item.hasStatements()) {
            return true;
        }
        long startedAt = now();
        long limit = item.stopAfter().orElse(Long.MAX_VALUE);
        long statements = 0;
        int line = item.line();
        Optional<Interruption> interruption = Optional.empty();
        for (int time = 0; time < item.times() && interruption.isEmpty(); time++) {
            long startNanos = System.nanoTime();
            BatchResult result = server.execute(connection, item.batch(), limit - statements);
            listener.batchEnded(item.line(), Duration.ofNanos(System.nanoTime() - startNanos));
            statements += result.statements();
            line = result.line();
            interruption = result.interruption();
        }
        // A batch that was stopped is followed by no pace, then or when it is replayed.
        if (interruption.isEmpty() && item.stopAfter().isEmpty()) {
            interruption = taskRunner.perform(state -> taskRunner.advanceTo(now() + Ticks.of(pace)));
        }
        record(interruption.isPresent() ? item.stoppedAfter(statements) : item, startedAt);
        return statements == limit || goesOnAfter(interruption, line);
    }

    private boolean runCommand(CommandItem item) {
        long startedAt = now();
        Optional<Interruption> interruption = taskRunner.perform(
                state -> new CommandRunner(state, state.connect(connection), taskRunner).run(item.command()));
        if (interruption.isEmpty()) {
            if (item.command() instanceof LabCommand.UseConnection use) {
                connection = server.state().connect(use.name()).name();
            } else if (item.command() instanceof LabCommand.SetPace set) {
                pace = set.pace();
            }
            record(item, startedAt);
        }
        return goesOnAfter(interruption, item.line());
    }

    private void record(ScriptItem item, long startedAt) {
        history = history.plus(new HistoryEntry(item, connection, startedAt));
    }
}

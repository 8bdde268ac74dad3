package cdclab.engine;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.EngineObserver;
import cdclab.engine.core.SqlException;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.execution.Interpreter;
import cdclab.engine.sql.execution.Language;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.sql.runtime.Supervisor;
import cdclab.engine.sql.runtime.TemporaryTables;
import cdclab.engine.sql.runtime.Variables;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** An embedded SQL Server. It has one thread, no wall clock and no I/O: the same calls always give the same state. */
public final class Server {
    private static final Language LANGUAGE = Dialect.language();

    private final ServerListener listener;
    private final EngineObserver observer = new Relay();
    private ServerState state;

    /** True while work is repeated or tidied up, which the listener must neither hear of nor stop. */
    private boolean quiet;

    /** Unwinds work that has been asked to stop. */
    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;

        Stop() {
            super(null, null, false, false);
        }
    }

    /** An empty server whose clock starts at these ticks. */
    public Server(long startTime, long seed, ServerListener listener) {
        this.listener = listener;
        state = new ServerState(startTime, seed, observer);
    }

    /** Every built-in function, view and procedure. */
    public static List<Builtin> builtins() {
        return LANGUAGE.system().all();
    }

    /** The live state, for the driver's thread alone. Change it only through {@link #perform}. */
    public ServerState state() {
        return state;
    }

    /** May be taken during long work too, from the listener's {@code pulse}; such a one is only good for drawing. */
    public Snapshot snapshot() {
        return new Snapshot(state);
    }

    public void restore(Snapshot snapshot) {
        state = snapshot.state().copy(observer);
    }

    /** Runs a batch on a connection, opening it if it is new, and ends it early once so many statements have begun. */
    public BatchResult execute(String connection, Batch batch, long statementLimit) {
        state.connect(connection);
        Watch watch = new Watch(statementLimit);
        Optional<Interruption> interruption = attempt(() -> run(connection, batch, watch));
        if (interruption.isPresent()) {
            if (watch.isCurrent) {
                restore(watch.latest);
            } else {
                repeatKeptStatements(connection, batch, watch);
            }
        }
        quietly(() -> endBatch(state.connect(connection), batch));
        return new BatchResult(interruption.isPresent() ? watch.kept : watch.begun, interruption);
    }

    /** Does something that is not T-SQL, such as letting time pass. If it is interrupted, none of it is kept. */
    public Optional<Interruption> perform(Consumer<ServerState> work) {
        Snapshot before = snapshot();
        Optional<Interruption> interruption = attempt(() -> work.accept(state));
        interruption.ifPresent(cause -> restore(before));
        return interruption;
    }

    private void run(String connection, Batch batch, Watch watch) {
        Context context = new Context(state, state.connect(connection), watch, output -> {
            if (!quiet) {
                listener.output(output);
            }
        });
        Interpreter.runBatch(
                LANGUAGE,
                context,
                context.session().variablesForBatch(batch.keepsVariables()),
                batch.text(),
                batch.firstLine());
    }

    /** No snapshot was taken before a brief statement, so the way back is from the start of the batch. */
    private void repeatKeptStatements(String connection, Batch batch, Watch interrupted) {
        restore(interrupted.start);
        Watch watch = new Watch(interrupted.kept);
        quietly(() -> attempt(() -> run(connection, batch, watch)));
        restore(watch.isCurrent ? watch.latest : interrupted.start);
    }

    private void endBatch(Session session, Batch batch) {
        if (session.transaction().isDoomed()) {
            state.rollBack(session);
        }
        // A batch that was stopped may have been inside modules.
        while (!session.scopes().isEmpty()) {
            TemporaryTables.dropThoseOfScope(state, session, new Variables());
            session.leave();
        }
        if (!batch.keepsVariables()) {
            session.forgetVariables();
        }
        TemporaryTables.dropUnkeptVariables(state, session);
    }

    private Optional<Interruption> attempt(Runnable work) {
        try {
            work.run();
            return Optional.empty();
        } catch (SqlException refusal) {
            throw refusal;
        } catch (Stop stop) {
            return Optional.of(new Interruption(Interruption.Cause.STOPPED, Optional.empty()));
        } catch (OutOfMemoryError exhausted) {
            return Optional.of(new Interruption(Interruption.Cause.OUT_OF_MEMORY, Optional.empty()));
        } catch (RuntimeException | StackOverflowError fault) {
            return Optional.of(new Interruption(Interruption.Cause.INTERNAL_FAULT, Optional.of(fault)));
        }
    }

    private void quietly(Runnable work) {
        boolean wasQuiet = quiet;
        quiet = true;
        try {
            work.run();
        } finally {
            quiet = wasQuiet;
        }
    }

    /** Passes the engine's events and pulses on to the listener. */
    private final class Relay implements EngineObserver {
        @Override
        public void happened(EngineEvent event) {
            if (!quiet) {
                listener.happened(event);
            }
        }

        @Override
        public void pulse() {
            if (!quiet) {
                listener.pulse();
                if (listener.wantsToStop()) {
                    throw new Stop();
                }
            }
        }
    }

    /** Counts one batch's statements, and keeps a snapshot from before the one that is under way. */
    private final class Watch implements Supervisor {
        private final long limit;
        private final Snapshot start = snapshot();
        private Snapshot latest = start;
        private boolean isCurrent = true;
        private long begun;
        private long kept;

        Watch(long limit) {
            this.limit = limit;
        }

        @Override
        public void beforeStatement(boolean isBrief) {
            boolean stops = begun == limit || (!quiet && listener.wantsToStop());
            kept = begun++;
            isCurrent = false;
            if (stops || !isBrief) {
                latest = snapshot();
                isCurrent = true;
            }
            if (stops) {
                throw new Stop();
            }
            if (!quiet) {
                listener.pulse();
            }
        }

        @Override
        public long paceWait(long now, long target) {
            observer.pulse();
            return quiet ? target : listener.paceWait(now, target);
        }
    }
}

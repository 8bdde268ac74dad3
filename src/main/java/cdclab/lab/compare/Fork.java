package cdclab.lab.compare;

import cdclab.engine.Batch;
import cdclab.engine.Interruption;
import cdclab.engine.Server;
import cdclab.engine.ServerListener;
import cdclab.engine.Snapshot;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.Ticks;
import cdclab.engine.sql.runtime.Output;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.storage.Database;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** A throwaway server on which any error ends the work. */
final class Fork implements ServerListener {
    private static final String CONNECTION = "Compare";

    private final Server server = new Server(Ticks.of(LocalDate.of(2027, 1, 1)), 1, this);
    private final Progress progress;
    private Runnable watcher = () -> {};
    private Optional<Output.Failure> failure = Optional.empty();

    private Fork(Progress progress) {
        this.progress = progress;
    }

    Fork(Snapshot origin, Progress progress) {
        this(progress);
        server.restore(origin);
    }

    static Fork ofEmptyServer() {
        return new Fork(Progress.NONE);
    }

    Snapshot snapshot() {
        return server.snapshot();
    }

    Database database(String name) {
        return server.state().storage().find(name).orElseThrow();
    }

    /** Has this called whenever anything happens, in the middle of transactions too. */
    void setWatcher(Runnable watcher) {
        this.watcher = watcher;
    }

    void run(String batch) {
        requireSuccess(server.execute(CONNECTION, new Batch(batch, 1, false), Long.MAX_VALUE)
                .interruption());
    }

    void perform(Consumer<ServerState> work) {
        requireSuccess(server.perform(work));
    }

    void pass(Duration time) {
        perform(state -> state.advanceTo(state.clock().now() + Ticks.of(time)));
    }

    @Override
    public void output(Output output) {
        if (failure.isEmpty() && output instanceof Output.Failure error) {
            failure = Optional.of(error);
        }
    }

    @Override
    public void happened(EngineEvent event) {
        watcher.run();
    }

    @Override
    public void pulse() {
        watcher.run();
    }

    @Override
    public boolean wantsToStop() {
        return failure.isPresent() || progress.isCancelled();
    }

    private void requireSuccess(Optional<Interruption> interruption) {
        if (progress.isCancelled()) {
            throw new CancellationException();
        }
        Optional<Output.Failure> error =
                failure.or(() -> interruption.flatMap(Interruption::asError).map(fault -> Output.Failure.of(1, fault)));
        if (error.isPresent()) {
            throw new CannotCompare(
                    "Error " + error.get().number() + ": " + error.get().text());
        }
    }
}

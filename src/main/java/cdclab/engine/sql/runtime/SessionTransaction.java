package cdclab.engine.sql.runtime;

import cdclab.engine.storage.Savepoint;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.catalog.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's open transaction, if it has one, with its nesting and savepoints. */
public final class SessionTransaction {
    private @Nullable Transaction open;
    private int depth;
    private boolean doomed;
    private List<NamedSavepoint> savepoints = List.of();

    private final Map<TableAddress, String> guards = new HashMap<>();

    private List<Consumer<ServerState>> undoings = List.of();

    private record NamedSavepoint(String name, Savepoint savepoint, int undoings) {}

    SessionTransaction copy() {
        SessionTransaction copy = new SessionTransaction();
        copy.open = open;
        copy.depth = depth;
        copy.doomed = doomed;
        copy.savepoints = savepoints;
        copy.undoings = undoings;
        copy.guards.putAll(guards);
        return copy;
    }

    public @Nullable Transaction open() {
        return open;
    }

    /** {@code @@TRANCOUNT}. */
    public int depth() {
        return depth;
    }

    /** Whether an error inside TRY has left it fit only to be rolled back. */
    public boolean isDoomed() {
        return doomed;
    }

    public void doom() {
        doomed = open != null;
    }

    /** Adds a level; only the outermost begins a transaction. */
    public Transaction enter(Supplier<Transaction> begin) {
        if (open == null) {
            open = begin.get();
        }
        depth++;
        return open;
    }

    /** Takes a level away without ending anything. */
    public void leave() {
        depth = Math.max(1, depth - 1);
    }

    /** Notes that it has read a table under a hint or isolation level that lasts until it ends. */
    public void guard(Located<Table> table, String level) {
        guards.put(TableAddress.of(table), level);
    }

    public Optional<String> guardOn(Located<Table> table) {
        return guards.isEmpty() ? Optional.empty() : Optional.ofNullable(guards.get(TableAddress.of(table)));
    }

    public void save(String name, Savepoint savepoint) {
        savepoints = Stream.concat(savepoints.stream(), Stream.of(new NamedSavepoint(name, savepoint, undoings.size())))
                .toList();
    }

    /** Finds the latest savepoint of this name, in this very case, and forgets those after it. */
    public Optional<Savepoint> returnTo(String name) {
        for (int i = savepoints.size() - 1; i >= 0; i--) {
            if (savepoints.get(i).name.equals(name)) {
                savepoints = savepoints.subList(0, i + 1);
                return Optional.of(savepoints.get(i).savepoint);
            }
        }
        return Optional.empty();
    }

    /** Notes how to undo a change that no log holds, if it is open. Snapshots share the undoing, so it must hold nothing live. */
    public void onRollback(Consumer<ServerState> undoing) {
        if (open != null) {
            undoings = Stream.concat(undoings.stream(), Stream.of(undoing)).toList();
        }
    }

    /** Undoes the unlogged changes since the savepoint that it has just returned to. */
    public void undoSinceSavepoint(ServerState server) {
        undoAllBut(savepoints.get(savepoints.size() - 1).undoings, server);
    }

    void undoAllBut(int kept, ServerState server) {
        for (int i = undoings.size() - 1; i >= kept; i--) {
            undoings.get(i).accept(server);
        }
        undoings = undoings.subList(0, kept);
    }

    Optional<Transaction> close() {
        undoings = List.of();
        Optional<Transaction> closed = Optional.ofNullable(open);
        open = null;
        depth = 0;
        doomed = false;
        guards.clear();
        savepoints = List.of();
        return closed;
    }
}

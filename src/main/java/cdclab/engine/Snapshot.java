package cdclab.engine;

import cdclab.engine.core.EngineObserver;
import cdclab.engine.sql.runtime.ServerState;

/** A server at one moment. Nothing changes it, so any thread may read it or start a server from it. */
public final class Snapshot {
    private final ServerState state;

    Snapshot(ServerState live) {
        state = live.copy(EngineObserver.NONE);
    }

    /** For reading only. */
    public ServerState state() {
        return state;
    }
}

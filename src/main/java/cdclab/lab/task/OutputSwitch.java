package cdclab.lab.task;

import cdclab.engine.ServerListener;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.sql.runtime.Output;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands between a server and its listener, so that the output of a task's batch does not reach the user. */
public final class OutputSwitch implements ServerListener {
    private final ServerListener listener;
    private @Nullable List<Output> diverted;

    public OutputSwitch(ServerListener listener) {
        this.listener = listener;
    }

    /** Does some work, and gives its output instead of passing that on. */
    List<Output> divert(Runnable work) {
        List<Output> output = new ArrayList<>();
        diverted = output;
        try {
            work.run();
        } finally {
            diverted = null;
        }
        return output;
    }

    @Override
    public void output(Output piece) {
        if (diverted == null) {
            listener.output(piece);
        } else {
            diverted.add(piece);
        }
    }

    @Override
    public void happened(EngineEvent event) {
        listener.happened(event);
    }

    @Override
    public void pulse() {
        listener.pulse();
    }

    @Override
    public boolean wantsToStop() {
        return listener.wantsToStop();
    }

    @Override
    public long paceWait(long now, long target) {
        return listener.paceWait(now, target);
    }
}

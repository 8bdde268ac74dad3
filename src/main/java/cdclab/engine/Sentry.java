package cdclab.engine;

import cdclab.engine.core.Effort;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.EngineObserver;
import cdclab.engine.core.SqlException;
import cdclab.engine.sql.runtime.Output;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stands between a server's work and its listener: passes on what happens, and decides when the work must end. */
final class Sentry implements EngineObserver {
    // In the steps of Effort.
    private static final long STEPS_PER_STATEMENT = 1 << 12;
    private static final long STEPS_PER_PULSE = 1 << 18;
    private static final long STEPS_OF_GRACE = 1 << 28;

    private final ServerListener listener;
    private BooleanSupplier relief = () -> false;

    /** True while work is repeated or tidied up, which the listener must neither hear of nor stop. */
    private boolean quiet;

    private long stepsSinceGauging;
    private boolean heapIsFull;

    /** How much further the work may go once it should end. */
    private long grace;

    /** Unwinds work that must end. */
    private static final class Halt extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final Interruption.Cause reason;

        Halt(Interruption.Cause reason) {
            super(null, null, false, false);
            this.reason = reason;
        }
    }

    Sentry(ServerListener listener) {
        this.listener = listener;
    }

    void setRelief(BooleanSupplier relief) {
        this.relief = relief;
    }

    /** Does work, and tells what ended it early, if anything but a refusal did. */
    Optional<Interruption> attempt(Runnable work) {
        try {
            Effort.watch(this::spend, work);
            return Optional.empty();
        } catch (SqlException refusal) {
            throw refusal;
        } catch (Halt halt) {
            return Optional.of(new Interruption(halt.reason, Optional.empty()));
        } catch (RuntimeException | Error fault) {
            if (fault instanceof OutOfMemoryError) {
                // One large allocation outran the gauge. With more room, a second try may succeed.
                boolean unused = relief.getAsBoolean();
            }
            return Optional.of(Interruption.by(fault));
        } finally {
            grace = 0;
            heapIsFull = false;
        }
    }

    Optional<Interruption> attemptQuietly(Runnable work) {
        return quietly(() -> attempt(work));
    }

    /** Why the work should end before its next statement, if it should. */
    Optional<Interruption.Cause> reasonToEnd() {
        return Optional.ofNullable(reasonAfter(STEPS_PER_STATEMENT));
    }

    static RuntimeException halt(Interruption.Cause reason) {
        return new Halt(reason);
    }

    /** A statement that has no snapshot is dear to undo, so it is given a moment to finish instead. */
    void statementBegins(boolean hasSnapshot) {
        grace = hasSnapshot ? 0 : STEPS_OF_GRACE;
        if (!quiet) {
            listener.pulse();
        }
    }

    /** The listener is never interrupted: it may be halfway through printing. */
    void output(Output piece) {
        if (!quiet) {
            quiet = true;
            try {
                listener.output(piece);
            } finally {
                quiet = false;
            }
        }
    }

    long paceWait(long now, long target) {
        pulse();
        return quiet ? target : listener.paceWait(now, target);
    }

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
            spend(STEPS_PER_PULSE);
        }
    }

    private void spend(long steps) {
        Interruption.Cause reason = reasonAfter(steps);
        if (reason != null) {
            grace -= steps;
            if (grace < 0) {
                throw new Halt(reason);
            }
        }
    }

    private Interruption.@Nullable Cause reasonAfter(long steps) {
        if (quiet) {
            return null;
        }
        stepsSinceGauging += steps;
        if (stepsSinceGauging >= STEPS_PER_PULSE && !heapIsFull) {
            stepsSinceGauging = 0;
            heapIsFull = HeapGauge.INSTANCE.isFull(relief);
        }
        if (heapIsFull) {
            return Interruption.Cause.OUT_OF_MEMORY;
        }
        return listener.wantsToStop() ? Interruption.Cause.STOPPED : null;
    }

    private <T> T quietly(Supplier<T> work) {
        boolean wasQuiet = quiet;
        quiet = true;
        try {
            return work.get();
        } finally {
            quiet = wasQuiet;
        }
    }
}

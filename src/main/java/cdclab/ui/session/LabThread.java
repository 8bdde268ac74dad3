package cdclab.ui.session;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.Ticks;
import cdclab.engine.sql.runtime.Output;
import cdclab.lab.Lab;
import cdclab.lab.LabListener;
import cdclab.lab.LabState;
import cdclab.lab.narration.EventDigest;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.view.ButtonScripts;
import cdclab.lab.view.Trends;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Owns the lab and its one thread. The window never waits for it: it only ever gets snapshots. */
final class LabThread implements LabListener, AutoCloseable {
    private static final long FRAME_NANOS = Duration.ofMillis(40).toNanos();
    private static final Duration FAST_TICK = Duration.ofMillis(250);
    private static final long STACK_BYTES = 64L << 20;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread created = new Thread(null, task, "lab", STACK_BYTES);
        created.setDaemon(true);
        return created;
    });
    private final Executor window;
    private final Consumer<Update> receiver;

    /** Stop ends all work that was submitted before it was pressed. */
    private final AtomicLong stops = new AtomicLong();

    private final AtomicBoolean frameOnItsWay = new AtomicBoolean();
    private volatile ClockSpeed speed = ClockSpeed.PAUSED;
    private @Nullable ScheduledFuture<?> ticking;

    // The rest belongs to the lab's thread.
    private final Lab lab;
    private final EventDigest events = new EventDigest();
    private final Trends trends = new Trends();
    private List<Output> output = new ArrayList<>();
    private Optional<Work> current = Optional.empty();
    private long stopsWhenSubmitted;
    private long lastFrameNanos;

    LabThread(Function<LabListener, Lab> newLab, Executor window, Consumer<Update> receiver) {
        this.window = window;
        this.receiver = receiver;
        lab = newLab.apply(this);
    }

    /** For the window's first picture, before any work is submitted. */
    LabState initialState() {
        return lab.state();
    }

    void submit(Work work) {
        long stopsNow = stops.get();
        thread.execute(() -> run(Optional.of(work), work.items(), stopsNow));
    }

    void stop() {
        stops.incrementAndGet();
    }

    void setSpeed(ClockSpeed newSpeed) {
        speed = newSpeed;
        if (ticking != null) {
            ticking.cancel(false);
        }
        if (newSpeed != ClockSpeed.PAUSED) {
            Duration tick = newSpeed == ClockSpeed.REAL_TIME ? Duration.ofSeconds(1) : FAST_TICK;
            ticking = thread.scheduleWithFixedDelay(
                    () -> letPass(tick.multipliedBy(newSpeed.factor())),
                    tick.toMillis(),
                    tick.toMillis(),
                    TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void close() {
        stop();
        thread.shutdownNow();
    }

    @Override
    public void happened(EngineEvent event) {
        events.add(event);
        lab.liveDatabase(event.databaseId()).ifPresent(database -> trends.observe(event, database));
    }

    @Override
    public void output(Output piece) {
        output.add(piece);
    }

    /** A frame is skipped rather than queued, so the picture never lags behind the engine. */
    @Override
    public void pulse() {
        if (System.nanoTime() - lastFrameNanos > FRAME_NANOS && frameOnItsWay.compareAndSet(false, true)) {
            publish(lab.state(), Optional.empty());
        }
    }

    @Override
    public boolean wantsToStop() {
        return stops.get() != stopsWhenSubmitted;
    }

    /** WAITFOR plays at the clock's speed; with the clock paused, in real time. */
    @Override
    public long paceWait(long now, long target) {
        int factor = Math.max(1, speed.factor());
        long ticks = Math.min(target - now, Ticks.of(Duration.ofNanos(FRAME_NANOS)) * factor);
        LockSupport.parkNanos(ticks / factor * 100);
        return now + ticks;
    }

    private void letPass(Duration time) {
        run(
                Optional.empty(),
                List.of(ButtonScripts.command(
                        new LabCommand.WaitUntil(Ticks.toDateTime(lab.now()).plus(time)))),
                stops.get());
    }

    private void run(Optional<Work> work, List<ScriptItem> items, long stopsNow) {
        current = work;
        stopsWhenSubmitted = stopsNow;
        lastFrameNanos = System.nanoTime();
        boolean completed = false;
        try {
            completed = items.stream().allMatch(item -> !wantsToStop() && (isAlreadySo(item) || lab.run(item)));
        } finally {
            LabState state = lab.state();
            trends.settle(state.server().state().storage().databases());
            publish(state, Optional.of(completed));
        }
    }

    /** Spares the history a line that says nothing. */
    private boolean isAlreadySo(ScriptItem item) {
        return item instanceof ScriptItem.CommandItem command
                && command.command().equals(new LabCommand.UseConnection(lab.connection()));
    }

    private void publish(LabState state, Optional<Boolean> completed) {
        Update update = new Update(state, events.events(), output, trends.readings(), current, completed);
        events.clear();
        output = new ArrayList<>();
        lastFrameNanos = System.nanoTime();
        window.execute(() -> {
            try {
                receiver.accept(update);
            } finally {
                frameOnItsWay.set(false);
            }
        });
    }
}

package cdclab.ui.common;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Computes something off the window's thread. Of requests that pile up, only the latest is computed. */
public final class Background {
    private static final Executor BRIEF = threadNamed("background");
    private static final Executor LONG = threadNamed("long work");
    /** As deep as the lab's own, since this work parses and runs T-SQL too. */
    private static final long STACK_BYTES = 64L << 20;

    private final Executor thread;
    private final AtomicLong requests = new AtomicLong();

    public Background() {
        this(BRIEF);
    }

    private Background(Executor thread) {
        this.thread = thread;
    }

    /** For what may take seconds, and so must not hold up colouring or sorting. */
    public static Background forLongWork() {
        return new Background(LONG);
    }

    /** The receiver runs on the window's thread. */
    public <T> void compute(Supplier<T> work, Consumer<T> receiver) {
        long request = requests.incrementAndGet();
        thread.execute(() -> {
            if (requests.get() == request) {
                T result = work.get();
                Platform.runLater(() -> receiver.accept(result));
            }
        });
    }

    private static Executor threadNamed(String name) {
        return Executors.newSingleThreadExecutor(task -> {
            Thread created = new Thread(null, task, name, STACK_BYTES);
            created.setDaemon(true);
            return created;
        });
    }
}

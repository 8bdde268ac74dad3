package cdclab.ui.common;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Computes something off the window's thread. Of requests that pile up, only the latest is computed. */
public final class Background {
    private static final Executor THREAD = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "background");
        thread.setDaemon(true);
        return thread;
    });

    private final AtomicLong requests = new AtomicLong();

    /** The receiver runs on the window's thread. */
    public <T> void compute(Supplier<T> work, Consumer<T> receiver) {
        long request = requests.incrementAndGet();
        THREAD.execute(() -> {
            if (requests.get() == request) {
                T result = work.get();
                Platform.runLater(() -> receiver.accept(result));
            }
        });
    }
}

package cdclab.ui.files;

import cdclab.lab.saved.FileProblems;
import cdclab.lab.saved.RecoverySlot;
import cdclab.ui.files.Document.Draft;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.application.Platform;

/** Keeps a document's unsaved work in a recovery slot, and empties the slot when there is none. */
final class Autosaver {
    private static final Duration SHORTEST_DELAY = Duration.ofMillis(250);
    private static final Duration DELAY_FOR_THE_CLOCK = Duration.ofSeconds(10);

    /** A large lab is written less often, so that this takes at most about one part in so many of a core. */
    private static final int REST_FACTOR = 5;

    private final Document document;
    private final Disk disk;
    private final Path dataFolder;
    private final Consumer<String> complaint;
    private final AtomicBoolean isDue = new AtomicBoolean();

    /** What the slot should hold. */
    private volatile Optional<Draft> wanted = Optional.empty();

    private volatile Duration delay = SHORTEST_DELAY;
    private long wantedAtNanos;
    private boolean isClosed;

    // The rest belongs to the disk's thread.
    private Optional<RecoverySlot> slot = Optional.empty();
    private Optional<Draft> kept = Optional.empty();
    private boolean hasComplained;

    /** The complaint is made on the window's thread, once for each spell of failure. */
    Autosaver(Document document, Disk disk, Path dataFolder, Consumer<String> complaint) {
        this.document = document;
        this.disk = disk;
        this.dataFolder = dataFolder;
        this.complaint = complaint;
        document.setWatcher(this::notice);
    }

    /** Goes on in the slot that the document was recovered from, so that the work is on disk throughout. */
    void adopt(RecoverySlot recovered) {
        disk.later(Duration.ZERO, () -> {
            attempt(Optional.empty());
            slot = Optional.of(recovered);
            catchUp();
        });
    }

    /** Work that the user has not given up stays, to be offered back. */
    void close(boolean isGivenUp) {
        if (!isClosed) {
            isClosed = true;
            wanted = isGivenUp ? Optional.empty() : unsavedWork();
            disk.finishWith(() -> {
                hasComplained = true;
                catchUp();
                slot.ifPresent(RecoverySlot::close);
            });
        }
    }

    private void notice() {
        Optional<Draft> now = unsavedWork();
        boolean isSameWork = now.map(Autosaver::apartFromTheClock).equals(wanted.map(Autosaver::apartFromTheClock));
        if (isClosed
                || (isSameWork
                        && (now.isEmpty() || System.nanoTime() - wantedAtNanos < DELAY_FOR_THE_CLOCK.toNanos()))) {
            return;
        }
        wanted = now;
        wantedAtNanos = System.nanoTime();
        if (isDue.compareAndSet(false, true)) {
            disk.later(delay, this::catchUp);
        }
    }

    private Optional<Draft> unsavedWork() {
        return document.hasUnsavedWork() ? Optional.of(document.draft()) : Optional.empty();
    }

    private static List<Object> apartFromTheClock(Draft draft) {
        return List.of(draft.settled().whereabouts(), draft.texts(), draft.file());
    }

    private void catchUp() {
        isDue.set(false);
        Optional<Draft> draft = wanted;
        if (draft.isEmpty() || !draft.equals(kept)) {
            long startNanos = System.nanoTime();
            attempt(draft);
            delay = SHORTEST_DELAY.plusNanos((System.nanoTime() - startNanos) * REST_FACTOR);
        }
    }

    private void attempt(Optional<Draft> draft) {
        try {
            kept = Disk.attempt(() -> keep(draft));
        } catch (IOException failure) {
            if (!hasComplained) {
                hasComplained = true;
                Platform.runLater(() ->
                        complaint.accept("Cannot write in " + dataFolder + ": " + FileProblems.whyUnwritable(failure)
                                + ".\n\nUntil that is mended, a crash would lose what you have not saved."));
            }
        }
    }

    private Optional<Draft> keep(Optional<Draft> draft) throws IOException {
        if (draft.isPresent()) {
            RecoverySlot own = slot.isPresent() ? slot.get() : RecoverySlot.create(dataFolder);
            slot = Optional.of(own);
            own.keep(draft.get().lab(), draft.get().file());
            hasComplained = false;
        } else {
            slot.ifPresent(RecoverySlot::discard);
            slot = Optional.empty();
        }
        return draft;
    }
}

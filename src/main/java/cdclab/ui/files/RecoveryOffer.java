package cdclab.ui.files;

import cdclab.lab.saved.RecoverySlot;
import cdclab.ui.common.Prompts.Choice;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Offers back the work of windows that ended without being closed, the newest first, until one is taken. */
record RecoveryOffer(Desk desk, Opener opener, Autosaver autosaver) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm 'on' d MMMM", Locale.US).withZone(ZoneId.systemDefault());

    /** Tells whether there is anything to offer. */
    void look(Consumer<Boolean> receiver) {
        claim(found -> {
            found.ifPresent(RecoverySlot::close);
            receiver.accept(found.isPresent());
        });
    }

    void make(Runnable done) {
        claim(found -> found.ifPresentOrElse(slot -> offer(slot, done), done));
    }

    private void claim(Consumer<Optional<RecoverySlot>> receiver) {
        desk.disk()
                .run(
                        () -> RecoverySlot.claimAbandoned(desk.dataFolder()),
                        receiver,
                        failure -> receiver.accept(Optional.empty()));
    }

    private void offer(RecoverySlot slot, Runnable done) {
        desk.prompts()
                .ask(
                        "Recover unsaved work?",
                        "CDC Lab ended before "
                                + slot.origin()
                                        .map(file -> "your changes to " + file.name() + " were")
                                        .orElse("an untitled lab was")
                                + " saved. It kept a copy at " + TIME.format(slot.savedAt()) + ".",
                        Choice.usual(
                                "_Recover",
                                () -> opener.recover(slot, recovered -> {
                                    if (recovered) {
                                        autosaver.adopt(slot);
                                    } else {
                                        slot.close();
                                    }
                                    done.run();
                                })),
                        Choice.other("_Discard", () -> {
                            desk.disk().later(Duration.ZERO, slot::discard);
                            make(done);
                        }),
                        // It stays claimed meanwhile, so that the next one comes up.
                        Choice.dismiss(
                                "Not Now",
                                () -> make(() -> {
                                    slot.close();
                                    done.run();
                                })));
    }
}

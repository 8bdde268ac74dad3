package cdclab.ui.files;

import cdclab.lab.saved.RecoverySlot;
import cdclab.ui.files.Prompts.Choice;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Consumer;

/** Offers back the work of windows that ended without being closed, the newest first, until one is taken. */
record RecoveryOffer(Desk desk, Opener opener, Autosaver autosaver) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm 'on' d MMMM", Locale.US).withZone(ZoneId.systemDefault());

    /** Tells {@code done} whether there was anything to offer. */
    void make(Consumer<Boolean> done) {
        desk.disk()
                .run(
                        () -> RecoverySlot.claimAbandoned(desk.dataFolder()),
                        found -> found.ifPresentOrElse(
                                slot -> offer(slot, () -> done.accept(true)), () -> done.accept(false)),
                        failure -> done.accept(false));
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
                            make(any -> done.run());
                        }),
                        // It stays claimed meanwhile, so that the next one comes up.
                        Choice.dismiss(
                                "Not Now",
                                () -> make(any -> {
                                    slot.close();
                                    done.run();
                                })));
    }
}

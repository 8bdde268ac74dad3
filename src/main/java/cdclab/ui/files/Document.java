package cdclab.ui.files;

import cdclab.lab.saved.LabFile;
import cdclab.lab.saved.SavedLab;
import cdclab.lab.script.ScriptReader;
import cdclab.lab.timeline.Milestone;
import cdclab.lab.timeline.Timeline;
import cdclab.lab.timeline.Whereabouts;
import cdclab.ui.editor.EditorsView;
import cdclab.ui.session.Bench;
import cdclab.ui.session.Work;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.util.Subscription;

/** The user's own lab, also while a lesson is shown: its bench, its file, and whether it holds work that the file lacks. */
final class Document {
    private static final String PRODUCT = "CDC Lab";
    private static final String UNTITLED = "Untitled";

    private final EditorsView editors;
    private final ReadOnlyStringWrapper title = new ReadOnlyStringWrapper(PRODUCT);
    private Runnable watcher = () -> {};
    private Bench bench;
    private Subscription watching;
    private Optional<LabFile> file = Optional.empty();

    /** What need not be saved; empty if everything must. */
    private Optional<Edition> safe;

    private boolean isBeingSetUp;

    /**
     * What the user has made. Neither the running of the clock nor a rewind changes it.
     *
     * @param lastCommands of every future
     */
    record Edition(Set<Milestone> lastCommands, Map<String, String> texts) {
        static Edition of(Whereabouts whereabouts, Map<String, String> texts) {
            return new Edition(
                    Stream.concat(Stream.of(whereabouts.tip()), whereabouts.otherTips().stream())
                            .map(Edition::lastCommandUpTo)
                            .collect(Collectors.toSet()),
                    texts);
        }

        private static Milestone lastCommandUpTo(Milestone tip) {
            Milestone last = tip;
            while (last.number() > 0 && !Timeline.isCommand(last.entry().item())) {
                last = last.line().get(last.number() - 1);
            }
            return last;
        }
    }

    /** The document at one moment, for any thread to read. */
    record Draft(Bench.Settled settled, Map<String, String> texts, Optional<LabFile> file) {
        SavedLab lab() {
            return SavedLab.of(settled.state(), settled.whereabouts(), texts);
        }

        Edition edition() {
            return Edition.of(settled.whereabouts(), texts);
        }
    }

    Document(Bench first, EditorsView editors) {
        this.editors = editors;
        bench = first;
        safe = Optional.of(edition());
        watching = first.state().subscribe((old, state) -> changed());
        editors.edits().subscribe((old, count) -> changed());
    }

    ReadOnlyStringProperty title() {
        return title.getReadOnlyProperty();
    }

    /** Hears of every change, and of every tick of the clock. */
    void setWatcher(Runnable newWatcher) {
        watcher = newWatcher;
    }

    Bench bench() {
        return bench;
    }

    Optional<LabFile> file() {
        return file;
    }

    Optional<Path> folder() {
        return file.map(known -> known.path().getParent());
    }

    String name() {
        return file.map(LabFile::name).orElse(UNTITLED);
    }

    Edition edition() {
        return Edition.of(bench.whereabouts(), texts());
    }

    boolean hasUnsavedWork() {
        return safe.filter(kept -> isBeingSetUp ? kept.texts.equals(texts()) : kept.equals(edition()))
                .isEmpty();
    }

    Draft draft() {
        return new Draft(bench.settled(), texts(), file);
    }

    /** Takes over a bench that is shown and has its texts, and closes the old one. */
    void replace(Bench other, Optional<LabFile> itsFile, boolean isSafe) {
        watching.unsubscribe();
        bench.close();
        bench = other;
        file = itsFile;
        isBeingSetUp = false;
        safe = Optional.of(edition()).filter(edition -> isSafe);
        watching = other.state().subscribe((old, state) -> changed());
        changed();
    }

    void saved(Draft draft, LabFile written) {
        file = Optional.of(written);
        safe = Optional.of(draft.edition());
        changed();
    }

    /** Runs a script that is none of the user's work. */
    void setUp(String script, Runnable done) {
        isBeingSetUp = true;
        bench.submit(new Work(ScriptReader.read(script), output -> {}, completed -> {
            isBeingSetUp = false;
            safe = safe.map(kept -> Edition.of(bench.whereabouts(), kept.texts));
            changed();
            done.run();
        }));
    }

    /** Puts text in an editor that can be had again. That alone gives an untitled lab nothing to save. */
    void offerText(Runnable putInEditor) {
        boolean isUntouched = file.isEmpty() && !hasUnsavedWork();
        putInEditor.run();
        if (isUntouched) {
            safe = Optional.of(edition());
            changed();
        }
    }

    private Map<String, String> texts() {
        Map<String, String> texts = editors.texts(bench);
        texts.values().removeIf(String::isEmpty);
        return texts;
    }

    private void changed() {
        boolean isUnsaved = hasUnsavedWork();
        title.set(file.isEmpty() && !isUnsaved ? PRODUCT : name() + (isUnsaved ? "*" : "") + " — " + PRODUCT);
        watcher.run();
    }
}

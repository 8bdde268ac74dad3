package cdclab.ui.files;

import cdclab.lab.export.ServerExport;
import cdclab.lab.saved.AtomicFile;
import cdclab.lab.saved.LabFile;
import cdclab.lab.saved.SavedLab;
import cdclab.lab.view.Words;
import cdclab.ui.common.Background;
import cdclab.ui.files.Document.Draft;
import cdclab.ui.files.Prompts.Choice;
import cdclab.ui.session.Bench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;

/** Save, Save As and Export, and the question whether to save. */
final class Saver {
    private static final String EXTENSION = ".sql";

    private final Desk desk;
    private final Document document;
    private final Prompts prompts;

    /** A save must wait for the one before, or it would take that one's file for someone else's. */
    private final Queue<Runnable> waiting = new ArrayDeque<>();

    private boolean isSaving;

    Saver(Desk desk) {
        this.desk = desk;
        document = desk.document();
        prompts = desk.prompts();
    }

    /** Goes on if there is no unsaved work, or once it has been saved or given up. */
    void settle(Runnable then) {
        if (isSaving) {
            waiting.add(() -> settle(then));
        } else if (document.hasUnsavedWork()) {
            prompts.ask(
                    "Unsaved work",
                    document.file()
                                    .map(file -> "Save the changes to " + file.name() + "?")
                                    .orElse("Save your lab?")
                            + " Otherwise what you have run and typed in it "
                            + (document.file().isPresent() ? "since it was last saved " : "") + "will be lost.",
                    // More may be typed or run while the file is being written.
                    Choice.usual("_Save", () -> save(() -> settle(then))),
                    Choice.other("Do_n't Save", then),
                    Choice.dismiss("Cancel"));
        } else {
            then.run();
        }
    }

    void save(Runnable then) {
        if (isSaving) {
            waiting.add(() -> save(then));
        } else {
            document.file().ifPresentOrElse(file -> write(file.path(), Optional.of(file), then), () -> saveAs(then));
        }
    }

    void saveAs(Runnable then) {
        pick("Save As", baseName(), path -> write(path, Optional.empty(), then));
    }

    void export() {
        pick("Export for SQL Server", baseName() + " for SQL Server", path -> {
            if (document.file()
                    .map(LabFile::path)
                    .equals(Optional.of(path.toAbsolutePath().normalize()))) {
                prompts.tell(
                        "Cannot export to " + path.getFileName(), "That is the lab's own file. Choose another name.");
            } else {
                export(document.draft(), path);
            }
        });
    }

    /** {@code expected} is what the file must still hold, if the user has not agreed to replace whatever it does. */
    private void write(Path path, Optional<LabFile> expected, Runnable then) {
        Draft draft = document.draft();
        Bench bench = document.bench();
        isSaving = true;
        desk.disk()
                .run(
                        () -> {
                            SavedLab lab = draft.lab();
                            return expected.isPresent() && expected.get().hasChanged()
                                    ? Optional.<LabFile>empty()
                                    : Optional.of(LabFile.write(path, lab));
                        },
                        written -> endSave(() -> written.ifPresentOrElse(
                                file -> {
                                    if (bench.equals(document.bench())) {
                                        document.saved(draft, file);
                                    }
                                    desk.remember(path);
                                    desk.workspace().say("Your lab is saved as " + file.name() + ".");
                                    then.run();
                                },
                                () -> askAboutChange(path, then))),
                        failure -> endSave(() -> prompts.ask(
                                "Cannot save " + path.getFileName(),
                                problem(path, failure) + "\n\nNothing on disk has changed, and your lab is still open.",
                                Choice.usual("Save _As…", () -> saveAs(then)),
                                Choice.dismiss("Cancel"))));
    }

    private void endSave(Runnable outcome) {
        isSaving = false;
        outcome.run();
        while (!isSaving && !waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    private void askAboutChange(Path path, Runnable then) {
        prompts.ask(
                path.getFileName() + " has changed",
                "Another window or program has written to " + path + " since this lab was opened or saved."
                        + " Replacing the file would lose those changes.",
                Choice.usual("Save _As…", () -> saveAs(then)),
                Choice.other("_Replace", () -> write(path, Optional.empty(), then)),
                Choice.dismiss("Cancel"));
    }

    private void export(Draft draft, Path path) {
        ReplayProgress progress = new ReplayProgress(
                prompts, "Exporting", draft.settled().whereabouts().present().number(), () -> {});
        Background.forLongWork()
                .compute(() -> ServerExport.of(draft.lab(), progress::reach, progress::isCancelled), result -> {
                    progress.finish();
                    result.ifPresent(export -> desk.disk()
                            .run(
                                    () -> export.writeTo(path),
                                    file -> desk.workspace().say(summary(file, export)),
                                    failure -> prompts.tell(
                                            "Cannot export to " + path.getFileName(), problem(path, failure))));
                });
    }

    private static String summary(Path file, ServerExport.Result export) {
        return file.getFileName() + " holds this history as a script for SQL Server."
                + (export.leftOut() == 0
                        ? ""
                        : " It has " + Words.count(export.leftOut(), "step") + " only as a note: look for NOT RUN.");
    }

    private static String problem(Path path, IOException failure) {
        return "Cannot write " + path + ": " + AtomicFile.describe(failure) + ".";
    }

    /** Not every system's dialog adds the extension, and none asks about a name that it has not seen. */
    private void pick(String title, String baseName, Consumer<Path> receiver) {
        desk.pick(title, Optional.of(baseName + EXTENSION)).ifPresent(picked -> {
            String name = String.valueOf(picked.getFileName());
            Path path = name.contains(".") || Files.exists(picked) ? picked : picked.resolveSibling(name + EXTENSION);
            if (path.equals(picked) || !Files.exists(path)) {
                receiver.accept(path);
            } else {
                prompts.ask(
                        path.getFileName() + " exists",
                        "Replace " + path + "?",
                        Choice.other("_Replace", () -> receiver.accept(path)),
                        Choice.dismiss("Cancel"));
            }
        });
    }

    private String baseName() {
        return document.name().replaceFirst("\\.[^.]*$", "");
    }
}

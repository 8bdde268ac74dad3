package cdclab.ui.files;

import cdclab.lab.saved.RecentFiles;
import cdclab.ui.editor.EditorsView;
import cdclab.ui.session.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** What the file commands work with. */
record Desk(
        Workspace workspace,
        EditorsView editors,
        Document document,
        Disk disk,
        Prompts prompts,
        FilePicker picker,
        Path dataFolder) {

    Optional<Path> pick(String title, Optional<String> nameToSave) {
        return picker.pick(
                prompts.owner().getScene().getWindow(), new FilePicker.Request(title, document.folder(), nameToSave));
    }

    RecentFiles recent() {
        return new RecentFiles(dataFolder);
    }

    void remember(Path file) {
        disk.later(Duration.ZERO, () -> recent().add(file));
    }
}

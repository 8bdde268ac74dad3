package cdclab.ui.files;

import java.time.Duration;
import cdclab.ui.editor.EditorsView;
import java.util.Optional;
import java.nio.file.Path;
import cdclab.lab.saved.RecentFiles;
import cdclab.ui.session.Workspace;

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

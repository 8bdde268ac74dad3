package cdclab.lab.saved;

import cdclab.lab.script.ScriptFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A file that the user chose, read once. */
public record OpenedFile(LabFile file, String text) {
    private static final byte[] OWN_START = "--lab format ".getBytes(StandardCharsets.US_ASCII);

    public static OpenedFile read(Path path) throws IOException {
        // What was saved must open, even if it has outgrown the limit on scripts.
        String text = Files.isRegularFile(path) && startsAsSaved(path)
                ? ScriptFiles.decode(Files.readAllBytes(path))
                : ScriptFiles.read(path);
        return new OpenedFile(LabFile.holding(path, text), text);
    }

    private static boolean startsAsSaved(Path path) throws IOException {
        try (InputStream bytes = Files.newInputStream(path)) {
            return Arrays.equals(bytes.readNBytes(OWN_START.length), OWN_START);
        }
    }
}

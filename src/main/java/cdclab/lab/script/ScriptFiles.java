package cdclab.lab.script;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** Reads a user's file, in whatever encoding it was saved. */
public final class ScriptFiles {
    private ScriptFiles() {}

    public static String read(Path file) throws IOException {
        return decode(Files.readAllBytes(file));
    }

    public static String decode(byte[] bytes) throws IOException {
        try (Reader reader = ReaderFactory.createBufferedReader(bytes, StandardCharsets.UTF_8)) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            return text.toString();
        }
    }

    /** Why a file could not be read, in words for its user. */
    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file";
        }
        return failure instanceof java.nio.file.AccessDeniedException
                ? "permission was denied"
                : String.valueOf(failure.getMessage());
    }
}

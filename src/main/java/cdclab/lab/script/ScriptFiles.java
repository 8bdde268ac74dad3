package cdclab.lab.script;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mozilla.universalchardet.ReaderFactory;

/** Reads a user's file, in whatever encoding it was saved. */
public final class ScriptFiles {
    private static final int LARGEST_MEGABYTES = 64;
    private static final int SAMPLED_CHARACTERS = 4096;

    /** About a tenth of random bytes are control characters. */
    private static final double MOST_CONTROL_SHARE = 0.05;

    private ScriptFiles() {}

    public static String read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return read(bytes);
        }
    }

    public static String read(InputStream stream) throws IOException {
        int largest = LARGEST_MEGABYTES << 20;
        byte[] bytes = stream.readNBytes(largest + 1);
        if (bytes.length > largest) {
            throw new IOException("a script may have at most " + LARGEST_MEGABYTES + " MB");
        }
        return decode(bytes);
    }

    public static String decode(byte[] bytes) throws IOException {
        StringWriter text = new StringWriter();
        try (Reader reader = ReaderFactory.createBufferedReader(bytes, StandardCharsets.UTF_8)) {
            reader.transferTo(text);
        } catch (UnsupportedCharsetException unknown) {
            throw new IOException("its encoding is not supported; save it as UTF-8", unknown);
        }
        return requireText(text.toString());
    }

    private static String requireText(String text) throws IOException {
        int sampled = Math.min(text.length(), SAMPLED_CHARACTERS);
        long controls = text.chars()
                .limit(sampled)
                .filter(code -> code < ' ' && !Character.isWhitespace(code))
                .count();
        if (controls > Math.max(1, sampled * MOST_CONTROL_SHARE)) {
            throw new IOException("it is not text, or it is UTF-16 without a byte-order mark; save a script as UTF-8");
        }
        return text;
    }
}

package cdclab.lab.saved;

import cdclab.lab.script.Escapes;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Any text as comments, which no server and no client acts on. */
final class TextBlock {
    private static final String MARGIN = "--|";

    private TextBlock() {}

    static String write(String text) {
        return Arrays.stream(text.split("\n", -1))
                .map(line ->
                        MARGIN + (Escapes.areNeededFor(line) ? Escapes.quote(line) : line.isEmpty() ? "" : " " + line))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** Other lines are passed over. Throws an {@link IllegalArgumentException} for a broken escape. */
    static String read(String comments) {
        return comments.lines()
                .filter(line -> line.startsWith(MARGIN))
                .map(line -> line.substring(MARGIN.length()))
                .map(line ->
                        line.startsWith("\"") ? Escapes.unquote(line) : line.startsWith(" ") ? line.substring(1) : line)
                .collect(Collectors.joining("\n"));
    }
}

package cdclab.lesson;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;

/**
 * A heading of a Markdown file and what stands under it. The file itself is a section of level 0.
 *
 * @param body up to the first heading below it
 */
record Section(int level, String title, int line, Passage body, List<Section> parts) {
    /** Smaller headings are ordinary prose. */
    private static final int DEEPEST_LEVEL = 3;

    static Section of(String markdown) {
        return read(0, "", 1, new ArrayDeque<>(Passage.parse(markdown).blocks()));
    }

    /** "Set-up", "Set up" and "setup" are one name. */
    boolean isNamed(String name) {
        return lettersOf(title).equalsIgnoreCase(lettersOf(name));
    }

    String heading() {
        return "'" + "#".repeat(level) + " " + title + "'";
    }

    private static Section read(int level, String title, int line, Deque<Node> blocks) {
        List<Node> body = new ArrayList<>();
        while (!blocks.isEmpty() && !(blocks.getFirst() instanceof Heading next && next.getLevel() <= DEEPEST_LEVEL)) {
            body.add(blocks.removeFirst());
        }
        List<Section> parts = new ArrayList<>();
        while (blocks.peekFirst() instanceof Heading next && next.getLevel() > level) {
            blocks.removeFirst();
            parts.add(read(next.getLevel(), Passage.plainTextOf(next).strip(), Passage.lineOf(next), blocks));
        }
        return new Section(level, title, line, new Passage(body), parts);
    }

    private static String lettersOf(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "");
    }
}

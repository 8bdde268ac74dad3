package cdclab;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown page, read for what a test can try. */
record ManualPage(Path file, Node document) {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    static ManualPage read(Path file) throws IOException {
        return new ManualPage(file, PARSER.parse(Files.readString(file)));
    }

    /** The {@code sql} blocks, each ended by GO, and each statement on the line that it has in the page. */
    String script() {
        List<String> lines = new ArrayList<>();
        for (FencedCodeBlock block : blocks("sql")) {
            while (lines.size() <= block.getSourceSpans().get(0).getLineIndex()) {
                lines.add("");
            }
            lines.addAll(block.getLiteral().lines().toList());
            lines.add("GO");
        }
        return String.join("\n", lines);
    }

    /** The lines of {@code sh} blocks that call {@code cdc-lab}. */
    List<String> commands() {
        return blocks("sh").stream()
                .flatMap(block -> block.getLiteral().replace("\\\n", " ").lines())
                .filter(line -> line.startsWith("cdc-lab"))
                .toList();
    }

    /** Where links and images point, but for other sites. */
    List<String> relativeLinks() {
        return Stream.concat(
                        all(Link.class).map(Link::getDestination),
                        all(Image.class).map(Image::getDestination))
                .filter(destination -> !destination.matches("[a-z]+:.*"))
                .toList();
    }

    /** The headings' anchors, as GitHub spells them. */
    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        all(Heading.class).forEach(heading -> {
            String slug = descendants(heading)
                    .map(ManualPage::ownText)
                    .reduce("", String::concat)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = slug;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = slug + "-" + repeat;
            }
        });
        return anchors;
    }

    private static String ownText(Node node) {
        if (node instanceof org.commonmark.node.Code code) {
            return code.getLiteral();
        }
        return node instanceof org.commonmark.node.Text text ? text.getLiteral() : "";
    }

    private List<FencedCodeBlock> blocks(String language) {
        return all(FencedCodeBlock.class)
                .filter(block -> block.getInfo().split(" ", 2)[0].equals(language))
                .toList();
    }

    private <T> Stream<T> all(Class<T> kind) {
        return descendants(document).filter(kind::isInstance).map(kind::cast);
    }

    private static Stream<Node> descendants(Node parent) {
        return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }

    @Override
    public String toString() {
        return file.toString();
    }
}

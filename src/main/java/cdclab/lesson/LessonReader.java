package cdclab.lesson;

import cdclab.lab.script.ScriptItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import org.commonmark.ext.front.matter.YamlFrontMatterBlock;
import org.commonmark.ext.front.matter.YamlFrontMatterNode;
import org.commonmark.node.Document;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Link;

/** Reads a lesson from Markdown, in the format of {@code docs/writing-lessons.md}. */
public final class LessonReader {
    static final String SET_UP = "Set-up";
    private static final String SUMMARY = "Summary";

    private final List<Fault> faults = new ArrayList<>();
    private OptionalInt minutes = OptionalInt.empty();
    private boolean isOnClassRoute;

    private LessonReader() {}

    /** A lesson is known by its file's extension. */
    public static boolean isLesson(String fileName) {
        return fileName.toLowerCase(Locale.ROOT).matches("(?s).*\\.(md|markdown)");
    }

    public static Lesson read(String markdown) throws FaultyLesson {
        Section file = Section.of(markdown);
        if (file.parts().isEmpty() || file.parts().get(0).level() != 1) {
            throw new FaultyLesson(List.of(new Fault(
                    file.parts().isEmpty() ? 1 : file.parts().get(0).line(),
                    "A lesson starts with its title, as '# Title'.")));
        }
        LessonReader reader = new LessonReader();
        reader.readFrontMatter(file.body(), markdown);
        reader.checkBlocks(file);
        file.parts().stream()
                .skip(1)
                .forEach(extra -> reader.complain(extra.line(), "A lesson has one title. A step starts with '##'."));
        Lesson lesson = reader.lessonOf(file.parts().get(0));
        if (!reader.faults.isEmpty()) {
            throw new FaultyLesson(reader.faults);
        }
        return lesson;
    }

    private Lesson lessonOf(Section whole) {
        Deque<Section> sections = new ArrayDeque<>(whole.parts());
        Passage setUp = !sections.isEmpty() && sections.getFirst().isNamed(SET_UP)
                ? undivided(sections.removeFirst())
                : Passage.EMPTY;
        Passage summary = !sections.isEmpty() && sections.getLast().isNamed(SUMMARY)
                ? undivided(sections.removeLast())
                : Passage.EMPTY;
        if (whole.title().isEmpty()) {
            complain(whole.line(), "The title is empty.");
        }
        if (sections.isEmpty()) {
            complain(whole.line(), "The lesson has no steps. A step starts with '## Its title'.");
        }
        whole.body().blocks().stream()
                .filter(Passage::isSql)
                .forEach(sql -> complain(
                        Passage.lineOf(sql), "This SQL would never run. Put it under '## Set-up' or in a step."));
        Set<String> titles = new HashSet<>();
        List<Step> steps = new ArrayList<>();
        for (Section section : sections) {
            if (section.level() != 2) {
                complain(section.line(), section.heading() + " belongs inside a step, which starts with '##'.");
            } else if (section.isNamed(SET_UP) || section.isNamed(SUMMARY)) {
                complain(
                        section.line(),
                        "A lesson has one '## Set-up', before its steps, and one '## Summary', after them.");
            } else if (!titles.add(section.title())) {
                complain(section.line(), "Another step has this title. Progress is kept by title.");
            } else {
                new StepReader(section, faults::add).read().ifPresent(steps::add);
            }
        }
        return new Lesson(whole.title(), minutes, isOnClassRoute, whole.body(), setUp.sql(), steps, summary);
    }

    private Passage undivided(Section section) {
        section.parts()
                .forEach(part -> complain(
                        part.line(), part.heading() + " belongs inside a step, not under " + section.heading() + "."));
        return section.body();
    }

    private void readFrontMatter(Passage head, String markdown) {
        head.without(block -> block instanceof YamlFrontMatterBlock || block instanceof HtmlBlock)
                .blocks()
                .forEach(stray -> complain(Passage.lineOf(stray), "Only front matter may stand before the title."));
        for (YamlFrontMatterNode setting : head.all(YamlFrontMatterNode.class)) {
            String value = String.join(" ", setting.getValues()).strip();
            if (setting.getKey().equals("minutes") && value.matches("[1-9]\\d{0,2}")) {
                minutes = OptionalInt.of(Integer.parseInt(value));
            } else if (setting.getKey().equals("route") && value.equals("class")) {
                isOnClassRoute = true;
            } else {
                // The parser gives a setting no line of its own.
                long linesBefore = markdown.lines()
                        .takeWhile(line -> !line.stripLeading().startsWith(setting.getKey()))
                        .count();
                complain(
                        (int) linesBefore + 1,
                        "The front matter has '" + setting.getKey() + ": " + value
                                + "'. It may have 'minutes:' with a whole number, and 'route: class'.");
            }
        }
    }

    private void checkBlocks(Section section) {
        for (FencedCodeBlock code : section.body().all(FencedCodeBlock.class)) {
            if (code.getClosingFenceLength() == null
                    || code.getLiteral().lines().anyMatch(line -> line.matches("```\\w+"))) {
                complain(Passage.lineOf(code), "This code block is never closed.");
            } else if (Passage.isSql(code) && !(code.getParent() instanceof Document)) {
                complain(
                        Passage.lineOf(code),
                        "SQL inside a list or a quote would never run. Unindent it, or fence it as 'text'.");
            }
        }
        for (ScriptItem item : section.body().sql().items()) {
            if (item instanceof ScriptItem.FaultyItem faulty) {
                complain(faulty.line(), faulty.problem());
            }
        }
        for (Link link : section.body().all(Link.class)) {
            if (link.getDestination().startsWith(WindowPart.SCHEME)
                    && WindowPart.at(link.getDestination()).isEmpty()) {
                complain(
                        Passage.lineOf(link),
                        "There is no '" + link.getDestination() + "'. The parts are "
                                + Arrays.stream(WindowPart.values())
                                        .map(WindowPart::spelling)
                                        .collect(Collectors.joining(", "))
                                + ".");
            }
        }
        section.parts().forEach(this::checkBlocks);
    }

    private void complain(int line, String problem) {
        faults.add(new Fault(line, problem));
    }
}

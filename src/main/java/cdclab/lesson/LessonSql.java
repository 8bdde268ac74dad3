package cdclab.lesson;

import cdclab.engine.sql.parser.Lexeme;
import cdclab.lab.HistoryEntry;
import cdclab.lab.Lab;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.Piecewise;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.script.ScriptReader;
import cdclab.lab.script.SqlcmdVariables;
import cdclab.lab.view.ButtonScripts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;

/**
 * The SQL blocks of one part of a lesson.
 *
 * @param items carry their lines in the lesson's file
 * @param shown as the learner sees it, without expectations
 */
public record LessonSql(List<ScriptItem> items, String shown) {
    static final LessonSql NONE = new LessonSql(List.of(), "");

    private static final int MOST_PRESSES = 100;

    static LessonSql of(List<FencedCodeBlock> blocks) {
        SqlcmdVariables variables = new SqlcmdVariables(Map.of());
        return new LessonSql(
                blocks.stream()
                        .flatMap(block ->
                                ScriptReader.read(block.getLiteral(), Passage.lineOf(block) + 1, variables).stream())
                        .toList(),
                blocks.stream().map(LessonSql::shownOf).collect(Collectors.joining("\nGO\n")));
    }

    public static String shownOf(FencedCodeBlock block) {
        return block.getLiteral()
                .lines()
                .filter(line -> !Expectations.isStatedBy(line))
                .collect(Collectors.joining("\n"))
                .stripTrailing();
    }

    public boolean isEmpty() {
        return items.isEmpty();
    }

    /** As it runs from the first editor. */
    public List<ScriptItem> onFirstConnection() {
        return Stream.concat(
                        Stream.of(ButtonScripts.command(new LabCommand.UseConnection(Lab.FIRST_CONNECTION))),
                        items.stream())
                .toList();
    }

    /** The share of its statements that were run, in order: whole or piece by piece, and whatever else was run between. */
    double shareRunIn(List<HistoryEntry> history) {
        String done = history.stream()
                .map(HistoryEntry::item)
                .filter(item -> !(item instanceof ScriptItem.SqlItem sql
                        && sql.stopAfter().isPresent()))
                .map(LessonSql::essenceOf)
                .collect(Collectors.joining());
        List<String> pieces = Piecewise.split(items).stream()
                .map(LessonSql::essenceOf)
                .filter(piece -> !piece.isEmpty())
                .toList();
        int reached = 0;
        for (int index = 0; index < pieces.size(); index++) {
            int found = done.indexOf(pieces.get(index), reached);
            if (found < 0) {
                return (double) index / pieces.size();
            }
            reached = found + pieces.get(index).length();
        }
        return 1;
    }

    /** Without comments, spacing or semicolons. */
    private static String essenceOf(ScriptItem item) {
        if (item instanceof ScriptItem.SqlItem sql) {
            StringBuilder text = new StringBuilder(sql.batch().text());
            Lexeme.allIn(sql.batch().text()).stream()
                    .filter(lexeme -> lexeme.kind() == Lexeme.Kind.COMMENT)
                    .forEach(comment ->
                            text.replace(comment.start(), comment.end(), " ".repeat(comment.end() - comment.start())));
            return text.toString().replaceAll("[\\s;]+", "").toLowerCase(Locale.ROOT);
        }
        return item instanceof ScriptItem.CommandItem command ? essenceOf(command.command()) : "";
    }

    /** Three presses of Step are {@code --lab step 3}. History drops and merges switches of connection and runs of the clock, so those do not count. */
    private static String essenceOf(LabCommand command) {
        if (command instanceof LabCommand.Step step) {
            return step.count().isPresent()
                    ? "\nstep\n".repeat(Math.min(step.count().getAsInt(), MOST_PRESSES))
                    : "\nstep transaction\n";
        }
        return command instanceof LabCommand.UseConnection || command instanceof LabCommand.WaitUntil
                ? ""
                : "\n" + command.spelling() + "\n";
    }
}

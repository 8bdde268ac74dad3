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

    /** Whether each statement was run, in order: whole or piece by piece, and whatever else was run between. */
    boolean wasRunIn(List<HistoryEntry> history) {
        String done = history.stream()
                .map(HistoryEntry::item)
                .filter(item -> !(item instanceof ScriptItem.SqlItem sql
                        && sql.stopAfter().isPresent()))
                .map(LessonSql::essenceOf)
                .collect(Collectors.joining());
        int reached = 0;
        for (ScriptItem piece : Piecewise.split(items)) {
            String essence = essenceOf(piece);
            int found = done.indexOf(essence, reached);
            if (found < 0) {
                return false;
            }
            reached = found + essence.length();
        }
        return true;
    }

    /** Without comments, spacing or semicolons. History leaves out a switch to the connection in use, so those count for nothing. */
    private static String essenceOf(ScriptItem item) {
        if (item instanceof ScriptItem.SqlItem sql) {
            StringBuilder text = new StringBuilder(sql.batch().text());
            Lexeme.allIn(sql.batch().text()).stream()
                    .filter(lexeme -> lexeme.kind() == Lexeme.Kind.COMMENT)
                    .forEach(comment ->
                            text.replace(comment.start(), comment.end(), " ".repeat(comment.end() - comment.start())));
            return text.toString().replaceAll("[\\s;]+", "").toLowerCase(Locale.ROOT);
        }
        return item instanceof ScriptItem.CommandItem command && command.command() instanceof LabCommand.UseConnection
                ? ""
                : item.spelling();
    }
}

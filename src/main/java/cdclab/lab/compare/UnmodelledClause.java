package cdclab.lab.compare;

import cdclab.engine.sql.parser.Lexeme;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What real definitions hold and the lab would refuse. Each is cut from a pasted script, and reported as left out. */
enum UnmodelledClause {
    COLLATION("collations", "COLLATE\\s+\\w+"),
    SPARSE("sparse columns", "(?<=[\\w)]\\s)SPARSE"),
    FILESTREAM("FILESTREAM", "FILESTREAM_ON\\s+\\w+|(?<=\\)\\s)FILESTREAM"),
    MASK("data masks", "MASKED\\s+WITH\\s*" + Parts.PARENTHESES),
    ENCRYPTION("Always Encrypted", "ENCRYPTED\\s+WITH\\s*" + Parts.PARENTHESES),
    PERIOD(
            "system versioning",
            "GENERATED\\s+ALWAYS\\s+AS\\s+ROW\\s+(START|END)(\\s+HIDDEN)?|PERIOD\\s+FOR\\s+SYSTEM_TIME\\s*"
                    + Parts.PARENTHESES + "(\\s*,)?"),
    COMPRESSION("compression", Parts.optionsWith("DATA_COMPRESSION\\s*=\\s*(ROW|PAGE)")),
    MEMORY("memory optimization", Parts.optionsWith("MEMORY_OPTIMIZED\\s*=\\s*ON")),
    FILL_FACTOR("fill factors", Parts.optionsWith("FILLFACTOR\\s*=\\s*[1-9]\\d?(?!\\d)")),
    /** Those not named above change no size. */
    OPTIONS("", "WITH\\s*" + Parts.PARENTHESES),
    PARTITIONS("partitioning", "(?<=\\)\\s{0,200})ON\\s+\\w+\\s*\\(\\s*\\w+\\s*\\)"),
    TRIGGER(Caveats.TRIGGERS, "(CREATE\\s+OR\\s+ALTER|CREATE|ALTER)\\s+TRIGGER\\s[\\s\\S]*");

    private final String feature;
    private final String spelling;

    /** Pieces of the patterns. */
    private static final class Parts {
        static final String PARENTHESES = "\\((?:[^()]++|\\([^()]*+\\))*+\\)";

        static String optionsWith(String option) {
            return "WITH\\s*(?=\\((?:[^()]|\\([^()]*+\\))*?" + option + ")" + PARENTHESES;
        }
    }

    UnmodelledClause(String feature, String spelling) {
        this.feature = feature;
        this.spelling = spelling;
    }

    /** The batch with blanks in place of such clauses, so that its lines keep their numbers. */
    static String removeAll(String batch, Consumer<String> leftOut) {
        String code = withoutFreeText(batch);
        StringBuilder kept = new StringBuilder(batch);
        for (UnmodelledClause clause : values()) {
            Matcher found =
                    Pattern.compile("(?i)\\b(?:" + clause.spelling + ")(?!\\w)").matcher(code);
            while (found.find()) {
                kept.replace(
                        found.start(),
                        found.end(),
                        batch.substring(found.start(), found.end()).replaceAll("[^\\n]", " "));
                if (!clause.feature.isEmpty()) {
                    leftOut.accept(clause.feature);
                }
            }
        }
        return kept.toString();
    }

    /** Of the same length, with nothing in a comment, string or quoted name that could pass for a clause. */
    private static String withoutFreeText(String batch) {
        StringBuilder code = new StringBuilder(batch);
        for (Lexeme lexeme : Lexeme.allIn(batch)) {
            boolean isComment = lexeme.kind() == Lexeme.Kind.COMMENT;
            if (isComment || lexeme.kind() == Lexeme.Kind.STRING || "[\"".indexOf(batch.charAt(lexeme.start())) >= 0) {
                code.replace(
                        lexeme.start(), lexeme.end(), (isComment ? " " : "_").repeat(lexeme.end() - lexeme.start()));
            }
        }
        return code.toString();
    }
}

package cdclab.engine.sql.parser;

import cdclab.engine.sql.parser.grammar.TSqlLexer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;

/** Recognises valid T-SQL that the grammar does not read, so that it is refused by name and not as a syntax error. */
final class Unmodelled {
    /** The parser may give up a little before the words that say what a feature is. */
    private static final int WORDS_AHEAD = 5;

    private static final int WORDS_BEHIND = 12;

    /** Each is matched against upper-case words with one space between them; what it matches names the feature. */
    private static final Pattern FEATURES = Pattern.compile("(?<= )("
            + String.join(
                    "|",
                    "(CREATE|ALTER|DROP) (STATISTICS|ASSEMBLY|AGGREGATE|CERTIFICATE|CREDENTIAL|ENDPOINT|QUEUE|SERVICE|CONTRACT|ROUTE|RULE)",
                    "(CREATE|ALTER|DROP) (PARTITION (FUNCTION|SCHEME)|FULLTEXT \\w+|EVENT \\w+|EXTERNAL \\w+|SECURITY POLICY|MESSAGE TYPE|APPLICATION ROLE)",
                    "(CREATE|ALTER|DROP) (SERVER AUDIT|DATABASE AUDIT|AVAILABILITY GROUP|RESOURCE \\w+|WORKLOAD GROUP|XML SCHEMA|COLUMN (MASTER|ENCRYPTION) KEY)",
                    "(CREATE|ALTER|DROP|OPEN|CLOSE|BACKUP) (MASTER|A?SYMMETRIC) KEY",
                    "CREATE (DEFAULT|SERVER ROLE)|ALTER (INDEX|SCHEMA|SERVER CONFIGURATION)|UPDATE STATISTICS|DATABASE SCOPED \\w+",
                    "COLUMNSTORE|(XML|SPATIAL) INDEX|NONCLUSTERED HASH|AS SNAPSHOT OF|FOR ATTACH|FILESTREAM|EXTERNAL NAME",
                    "ON (DATABASE|ALL SERVER)(?! ::)",
                    "RESTORE( DATABASE| LOG)?|BULK INSERT|KILL (QUERY|STATS)|SHUTDOWN|SETUSER|READTEXT|WRITETEXT|UPDATETEXT|BEGIN (DISTRIBUTED|DIALOG|ATOMIC)",
                    "OPENROWSET|OPENQUERY|OPENDATASOURCE|OPENXML|OPENJSON|CONTAINS|CONTAINSTABLE|FREETEXT|FREETEXTTABLE",
                    "PIVOT|UNPIVOT|TABLESAMPLE|FOR (BROWSE|SYSTEM_TIME)|GROUPING SETS|WITH (ROLLUP|CUBE|XMLNAMESPACES|RESULT SETS)|GROUP BY (ALL|\\( \\))",
                    "GENERATED ALWAYS|MASKED WITH|ENCRYPTED WITH|AS (NODE|EDGE)(?= ;)|CURRENT OF|IDENTITYCOL|(IGNORE|RESPECT) NULLS",
                    "% % \\w+ % %",
                    "OVER (?!ORDER |PARTITION |ROWS )\\w+",
                    "WINDOW(?= \\S+ AS \\()|IDENTITY(?= \\( [A-Z])|(?<=\\. )(VALUE|QUERY|NODES|EXIST|MODIFY|WRITE)(?= \\()",
                    "(TRY_)?PARSE(?= \\()|JSON_OBJECT|(GEOGRAPHY|GEOMETRY|HIERARCHYID)(?= ::)|REBUILD|SWITCH (TO|PARTITION)|WITH (?=\\( PARTITIONS)",
                    "(?<=FROM \\( )(MERGE|INSERT|UPDATE|DELETE)|\\{ (FN|D|T|TS)")
            + ")(?= )");

    private Unmodelled() {}

    /** The feature that stands where the parser gave up, if one does. */
    static Optional<String> near(Token offender, List<Token> tokens) {
        int at = offender.getTokenIndex();
        String words =
                tokens.subList(Math.max(0, at - WORDS_BEHIND), Math.min(tokens.size(), at + WORDS_AHEAD)).stream()
                        .map(token -> token.getType() == TSqlLexer.STRING
                                        || token.getType() == TSqlLexer.QUOTED_NAME
                                        || token.getType() == TSqlLexer.UNCLOSED_QUOTE
                                ? "?"
                                : Names.upper(token))
                        .collect(Collectors.joining(" ", " ", " "));
        return FEATURES.matcher(words)
                .results()
                .findFirst()
                .map(feature -> feature.group().replaceAll(" ?% ?", "%").strip());
    }
}

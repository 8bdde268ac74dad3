package cdclab.engine.sql.parser;

import cdclab.engine.sql.parser.grammar.TSqlLexer;
import cdclab.engine.sql.parser.grammar.TSqlParser;
import cdclab.engine.sql.syntax.Condition;
import cdclab.engine.sql.syntax.Expression;
import cdclab.engine.sql.syntax.Statement;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The way into the parser. Each method raises the first syntax error that it meets. */
public final class SqlParser {
    private SqlParser() {}

    /** A statement as typed, and the script line on which it starts. */
    public record StatementText(int line, String text) {}

    /** Parses a batch that starts on this line of its script. */
    public static List<Statement> batch(String text, int firstLine) {
        return parse(text, firstLine, TSqlParser::batch, Statements::batch);
    }

    /** The top-level statements of a batch, as a person would select them one by one. */
    public static List<StatementText> split(String text, int firstLine) {
        return parse(
                text,
                firstLine,
                TSqlParser::batch,
                batch -> batch.getRuleContexts(ParserRuleContext.class).stream()
                        .map(statement -> new StatementText(statement.getStart().getLine(), Names.textOf(statement)))
                        .toList());
    }

    public static Expression expression(String text) {
        return parse(text, 0, TSqlParser::storedExpression, tree -> Expressions.of(tree.expression()));
    }

    public static Condition condition(String text) {
        return parse(text, 0, TSqlParser::storedCondition, tree -> Conditions.of(tree.condition()));
    }

    static TSqlLexer lexer(String text) {
        TSqlLexer lexer = new TSqlLexer(CharStreams.fromString(text));
        lexer.removeErrorListeners();
        return lexer;
    }

    private static <C, T> T parse(String text, int firstLine, Function<TSqlParser, C> rule, Function<C, T> builder) {
        TSqlLexer lexer = lexer(text);
        lexer.setLine(firstLine);
        TSqlParser parser = new TSqlParser(new CommonTokenStream(lexer));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            return builder.apply(recognise(parser, rule));
        } catch (StackOverflowError tooDeep) {
            throw SyntaxErrors.TOO_DEEP.raise().at(firstLine);
        }
    }

    /** The fast mode reads nearly everything; only what it refuses needs the exact one. */
    private static <C> C recognise(TSqlParser parser, Function<TSqlParser, C> rule) {
        try {
            parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
            return rule.apply(parser);
        } catch (ParseCancellationException refused) {
            parser.reset();
        }
        try {
            parser.getInterpreter().setPredictionMode(PredictionMode.LL);
            return rule.apply(parser);
        } catch (ParseCancellationException refused) {
            Token offender = ((RecognitionException) Objects.requireNonNull(refused.getCause())).getOffendingToken();
            boolean ranOut = offender.getType() == Token.EOF && offender.getTokenIndex() > 0;
            throw SyntaxErrors.near(ranOut ? parser.getTokenStream().get(offender.getTokenIndex() - 1) : offender);
        }
    }
}

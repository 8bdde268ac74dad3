package cdclab.engine.sql.parser;

import cdclab.engine.sql.parser.grammar.TSqlLexer;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The generated lexer, with block comments skipped by counting: a rule for comments that nest takes exponential time. */
final class Scanner extends TSqlLexer {
    Scanner(String text) {
        super(CharStreams.fromString(text));
        removeErrorListeners();
    }

    @Override
    public Token nextToken() {
        Token token = super.nextToken();
        while (token.getType() == UNCLOSED_COMMENT && skipRestOfComment()) {
            token = super.nextToken();
        }
        return token;
    }

    /** False if the text ends first. */
    private boolean skipRestOfComment() {
        int depth = 1;
        while (depth > 0 && _input.LA(1) != Token.EOF) {
            boolean opens = _input.LA(1) == '/' && _input.LA(2) == '*';
            if (opens || (_input.LA(1) == '*' && _input.LA(2) == '/')) {
                depth += opens ? 1 : -1;
                getInterpreter().consume(_input);
            }
            getInterpreter().consume(_input);
        }
        return depth == 0;
    }
}

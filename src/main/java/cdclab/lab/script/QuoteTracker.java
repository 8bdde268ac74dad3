package cdclab.lab.script;

/** Follows strings, quoted names and comments from line to line, since GO and lab commands do not count inside them. */
final class QuoteTracker {
    private static final char NOT_QUOTED = 0;

    private char closingQuote = NOT_QUOTED;
    private int commentDepth;
    private boolean sawCode;

    boolean isOutside() {
        return closingQuote == NOT_QUOTED && commentDepth == 0;
    }

    /** Whether anything but comments and white space has been read since this was last asked. An open comment counts. */
    boolean takeSawCode() {
        boolean saw = sawCode || !isOutside();
        sawCode = false;
        return saw;
    }

    void read(String line) {
        int i = 0;
        while (i < line.length() && !(isOutside() && line.startsWith("--", i))) {
            i += closingQuote == NOT_QUOTED ? readUnquoted(line, i) : readQuoted(line, i);
        }
    }

    private int readQuoted(String line, int at) {
        if (line.charAt(at) != closingQuote) {
            return 1;
        }
        if (at + 1 < line.length() && line.charAt(at + 1) == closingQuote) {
            return 2;
        }
        closingQuote = NOT_QUOTED;
        return 1;
    }

    private int readUnquoted(String line, int at) {
        if (line.startsWith("/*", at) || (commentDepth > 0 && line.startsWith("*/", at))) {
            commentDepth += line.charAt(at) == '/' ? 1 : -1;
            return 2;
        }
        char character = line.charAt(at);
        if (commentDepth == 0) {
            sawCode |= !Character.isWhitespace(character) && !Character.isSpaceChar(character);
            closingQuote = character == '[' ? ']' : character == '\'' || character == '"' ? character : NOT_QUOTED;
        }
        return 1;
    }
}

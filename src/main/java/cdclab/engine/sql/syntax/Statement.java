package cdclab.engine.sql.syntax;

/**
 * A command where it stands in a script.
 *
 * @param text as typed, less any final semicolon
 */
public record Statement(int line, String text, Command command) {}

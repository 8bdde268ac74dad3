package cdclab.engine.sql.syntax;

/** What a statement does. Each family of commands has a file of its own. */
public interface Command {
    /** Valid T-SQL that the lab does not model. */
    record NotModelled(String feature) implements Command {}
}

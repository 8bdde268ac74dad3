package cdclab.engine.sql.syntax;

/** A statement that needs the ALTER permission on a table. */
public interface TableCommand extends Command {
    ObjectName table();
}

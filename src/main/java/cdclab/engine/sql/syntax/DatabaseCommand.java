package cdclab.engine.sql.syntax;

import java.util.Optional;

/** An ALTER DATABASE. */
public interface DatabaseCommand extends Command {
    /** Empty for CURRENT. */
    Optional<String> database();
}

package cdclab.engine.sql.syntax;

import java.util.List;
import java.util.Optional;

/** EXEC. */
public sealed interface ExecuteCommand extends Command {
    /** A call of a procedure, whose name is a string or a variable that holds one. */
    record ExecuteProcedure(Expression name, List<Argument> arguments, Optional<String> statusVariable)
            implements ExecuteCommand {}

    /** A string run as a batch of its own. */
    record ExecuteText(Expression text) implements ExecuteCommand {}

    /** One argument of a procedure. */
    record Argument(Optional<String> parameter, Expression value, boolean isOutput) {}
}

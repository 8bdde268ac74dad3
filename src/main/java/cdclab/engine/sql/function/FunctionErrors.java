package cdclab.engine.sql.function;

import cdclab.engine.core.ConversionErrors;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.SqlType;

/** The errors of operators and built-in functions. */
final class FunctionErrors {
    static final SqlError UNKNOWN_OPTION = SqlError.ofSyntax(155, "'%s' is not a recognized %s option.");
    static final SqlError DATE_OVERFLOW =
            SqlError.ofStatement(517, "Adding a value to a '%s' column caused an overflow.");
    static final SqlError BAD_ARGUMENT =
            SqlError.ofCompilation(8116, "Argument data type %s is invalid for argument %s of %s function.");
    static final SqlError BAD_OPERAND =
            SqlError.ofCompilation(8117, "Operand data type %s is invalid for %s operator.");
    static final SqlError DIVIDE_BY_ZERO = SqlError.ofStatement(8134, "Divide by zero error encountered.");
    static final SqlError PART_NOT_IN_TYPE =
            SqlError.ofStatement(9810, "The datepart %s is not supported by date function %s for data type %s.");

    private FunctionErrors() {}

    static SqlException overflow(SqlType type) {
        return ConversionErrors.OVERFLOW.raise("expression", type.kind().sqlName());
    }
}

package cdclab.engine.sql.procedural;

import cdclab.engine.core.Reach;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeFamily;
import cdclab.engine.core.Value;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.syntax.SessionCommand.RaiseError;
import cdclab.engine.sql.syntax.SessionCommand.ThrowError;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** RAISERROR and THROW. */
final class RaisedErrors {
    private static final int AD_HOC_NUMBER = 50_000;
    private static final int HIGHEST_USER_SEVERITY = 18;
    private static final SqlError NEEDS_LOG = SqlError.ofStatement(
            2754,
            "Error severity levels greater than 18 can only be specified by members of the sysadmin role, using the WITH LOG option.");
    private static final SqlError OUTSIDE_CATCH = SqlError.ofSyntax(
            10704,
            "To rethrow an error, a THROW statement must be used inside a CATCH block. Insert the THROW statement inside a CATCH block,"
                    + " or add error parameters to the THROW statement.");
    private static final SqlError BAD_NUMBER = SqlError.ofStatement(
            35100,
            "Error number %s in the THROW statement is outside the valid range. Specify an error number in the valid range of 50000 to 2147483647.");

    private RaisedErrors() {}

    static Action raiseError(RaiseError raise, Site site) {
        List<Scalar> arguments = site.binder().scope().scalars(raise.arguments());
        if (arguments.get(0).type().family() != TypeFamily.TEXT) {
            throw SqlError.NOT_SUPPORTED.raise("RAISERROR with a message number");
        }
        return frame -> {
            String text = MessageFormat.fill(
                    text(arguments.get(0), frame),
                    Arrays.asList(Scalar.evaluateAll(arguments.subList(3, arguments.size()), frame)));
            SqlError error = new SqlError(
                    AD_HOC_NUMBER,
                    number(arguments.get(1), frame),
                    number(arguments.get(2), frame),
                    Reach.STATEMENT,
                    "%s");
            if (error.severity() > HIGHEST_USER_SEVERITY) {
                // On a real server the connection ends too.
                throw raise.isLogged() ? error.raise(text).reaching(Reach.TRANSACTION) : NEEDS_LOG.raise();
            }
            if (error.severity() > SqlError.INFORMATIONAL) {
                throw error.raise(text);
            }
            site.context().print(text);
            site.session().setLastErrorNumber(0);
        };
    }

    static Action throwError(ThrowError error, Site site) {
        List<Scalar> arguments = site.binder().scope().scalars(error.arguments());
        return frame -> {
            if (arguments.isEmpty()) {
                SqlException caught = site.context().caughtErrors().peek();
                throw caught == null ? OUTSIDE_CATCH.raise() : caught.reaching(Reach.BATCH);
            }
            int number = number(arguments.get(0), frame);
            if (number < AD_HOC_NUMBER) {
                throw BAD_NUMBER.raise(number);
            }
            throw new SqlError(number, 16, number(arguments.get(2), frame), Reach.BATCH, "%s")
                    .raise(text(arguments.get(1), frame));
        };
    }

    private static String text(Scalar value, Frame frame) {
        return Objects.requireNonNullElse(
                Coercion.convert(value, SqlType.NVARCHAR_MAX).evaluate(frame).asTextOrNull(), "(null)");
    }

    private static int number(Scalar value, Frame frame) {
        Value number = Coercion.convert(value, SqlType.INT).evaluate(frame);
        return number.isNull() ? 0 : number.asInt();
    }
}

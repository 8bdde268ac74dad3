package cdclab.engine.sql.procedural;

import cdclab.engine.core.Reach;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlException;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Parameter;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.builtin.SystemProcedure;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.query.Scope;
import cdclab.engine.sql.runtime.Variable;
import cdclab.engine.sql.runtime.Variables;
import cdclab.engine.sql.syntax.ExecuteCommand.ExecuteProcedure;
import cdclab.engine.sql.syntax.Expression.DefaultKeyword;
import cdclab.engine.sql.syntax.Expression.VariableReference;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.storage.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** EXEC of a procedure, which is looked up only when the call runs. */
final class ProcedureCall implements Action {
    private static final SqlError MISSING_ARGUMENT = SqlError.ofStatement(
                    201, "Procedure or function '%s' expects parameter '%s', which was not supplied.")
            .withState(4);
    private static final SqlError NO_SUCH_PROCEDURE =
            SqlError.ofStatement(2812, "Could not find stored procedure '%s'.").withState(62);
    private static final SqlError WRONG_TYPE = SqlError.ofStatement(8114, "Error converting data type %s to %s.");
    private static final SqlError REPEATED_ARGUMENT =
            SqlError.ofStatement(8143, "Parameter '%s' was supplied multiple times.");
    private static final SqlError TOO_MANY_ARGUMENTS =
            SqlError.ofStatement(8144, "Procedure or function %s has too many arguments specified.");
    private static final SqlError UNKNOWN_PARAMETER =
            SqlError.ofStatement(8145, "%s is not a parameter for procedure %s.");

    private final Site site;
    private final Scalar name;
    private final List<BoundArgument> arguments;
    private final Optional<Variable> status;

    /** An argument; DEFAULT has no value. */
    private record BoundArgument(Optional<String> parameter, Optional<Scalar> value, Optional<Variable> output) {}

    ProcedureCall(ExecuteProcedure call, Site site) {
        this.site = site;
        Scope scope = site.binder().scope();
        Variables variables = site.binder().variables();
        name = Coercion.to(SqlType.NVARCHAR_MAX, scope.scalar(call.name()));
        arguments = call.arguments().stream()
                .map(argument -> new BoundArgument(
                        argument.parameter(),
                        argument.value() instanceof DefaultKeyword
                                ? Optional.empty()
                                : Optional.of(scope.scalar(argument.value())),
                        argument.isOutput() && argument.value() instanceof VariableReference target
                                ? Optional.of(variables.get(target.name()))
                                : Optional.empty()))
                .toList();
        status = call.statusVariable().map(variables::get);
        site.binder().mayRunLong();
    }

    @Override
    public void run(Frame frame) {
        String text = Objects.requireNonNullElse(name.evaluate(frame).asTextOrNull(), "");
        ObjectName procedureName = Names.parse(text).orElseThrow(() -> NO_SUCH_PROCEDURE.raise(text));
        Database database = site.context()
                .objects()
                .databaseOf(procedureName)
                .orElseThrow(() -> SessionStatements.NO_SUCH_DATABASE.raise(
                        procedureName.database().orElse("")));
        SystemProcedure procedure = site.language()
                .system()
                .resolve(SystemProcedure.class, procedureName, database)
                .orElseThrow(() -> NO_SUCH_PROCEDURE.raise(procedureName));
        Signature signature = procedure.signature();
        try {
            Map<Integer, BoundArgument> given = match(signature, procedureName.name());
            Call call = new Call(
                    site.context(), database, signature, valuesOf(signature, given, frame, procedureName.name()));
            status.ifPresent(variable -> variable.assign(Value.of(1), SqlType.INT));
            site.session().setLastErrorNumber(0);
            procedure.body().accept(call);
            status.ifPresent(variable -> variable.assign(Value.of(0), SqlType.INT));
            given.forEach((position, argument) -> argument.output.ifPresent(variable -> variable.assign(
                    call.get(position), signature.parameters().get(position).type())));
        } catch (SqlException failure) {
            // The procedure is a scope of its own, so nothing that ends only a scope ends the caller's.
            throw (failure.error().reach() == Reach.SCOPE ? failure.reaching(Reach.STATEMENT) : failure)
                    .in(signature.name());
        }
    }

    private Map<Integer, BoundArgument> match(Signature signature, String procedure) {
        if (arguments.size() > signature.parameters().size()) {
            throw TOO_MANY_ARGUMENTS.raise(procedure);
        }
        Map<Integer, BoundArgument> given = new TreeMap<>();
        for (BoundArgument argument : arguments) {
            int position = argument.parameter.map(signature::indexOf).orElse(given.size());
            if (position < 0) {
                throw UNKNOWN_PARAMETER.raise(argument.parameter.orElseThrow(), procedure);
            }
            if (given.put(position, argument) != null) {
                throw REPEATED_ARGUMENT.raise(
                        signature.parameters().get(position).name());
            }
        }
        return given;
    }

    private static List<Value> valuesOf(
            Signature signature, Map<Integer, BoundArgument> given, Frame frame, String procedure) {
        List<Value> values = new ArrayList<>();
        for (Parameter parameter : signature.parameters()) {
            values.add(Optional.ofNullable(given.get(values.size()))
                    .flatMap(BoundArgument::value)
                    .map(value -> convert(value, parameter.type(), frame))
                    .or(parameter::defaultValue)
                    .orElseThrow(() -> MISSING_ARGUMENT.raise(procedure, parameter.name())));
        }
        return values;
    }

    private static Value convert(Scalar value, SqlType type, Frame frame) {
        try {
            return Coercion.to(type, value).evaluate(frame);
        } catch (SqlException mismatch) {
            throw WRONG_TYPE.raise(value.type().kind().sqlName(), type.kind().sqlName());
        }
    }
}

package cdclab.engine.sql.query;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Parameter;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.Expression;
import cdclab.engine.sql.syntax.Expression.DefaultKeyword;
import cdclab.engine.sql.syntax.ModuleCommand.ParameterDefinition;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.SqlModule;
import java.util.ArrayList;
import java.util.List;

/** The parameters of a user's module or dynamic batch. */
public final class ModuleParameters {
    private ModuleParameters() {}

    public static List<Parameter> of(List<ParameterDefinition> definitions, Binder binder, Database database) {
        return definitions.stream()
                .map(definition -> {
                    SqlType type = Types.declared(definition.type(), database);
                    Binder own = binder.fresh();
                    return new Parameter(
                            definition.name(),
                            type,
                            definition
                                    .defaultValue()
                                    .map(value -> Coercion.to(type, own.scope().scalar(value))
                                            .evaluate(own.newFrame())),
                            definition.isOutput());
                })
                .toList();
    }

    /** A function takes an argument for every parameter: a default has to be asked for with the word DEFAULT. */
    static List<Scalar> arguments(Located<SqlModule> function, List<Expression> given, Scope scope) {
        List<Parameter> parameters =
                of(SqlParser.module(function.object()).parameters(), scope.binder(), function.database());
        if (given.size() != parameters.size()) {
            throw (given.size() < parameters.size() ? QueryErrors.TOO_FEW_ARGUMENTS : QueryErrors.TOO_MANY_ARGUMENTS)
                    .raise(function.object().qualifiedName());
        }
        List<Scalar> arguments = new ArrayList<>();
        for (Parameter parameter : parameters) {
            Expression argument = given.get(arguments.size());
            arguments.add(Coercion.to(
                    parameter.type(),
                    argument instanceof DefaultKeyword
                            ? Scalar.literal(parameter.defaultValue().orElse(Value.NULL), parameter.type())
                            : scope.scalar(argument)));
        }
        return arguments;
    }
}

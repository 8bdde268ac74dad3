package cdclab.engine.sql.ddl;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlException;
import cdclab.engine.sql.execution.Routine;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.parser.SqlParser;
import cdclab.engine.sql.query.ModuleBinder;
import cdclab.engine.sql.query.Types;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.Command;
import cdclab.engine.sql.syntax.CursorCommand;
import cdclab.engine.sql.syntax.DataCommand.ChangeCommand;
import cdclab.engine.sql.syntax.DataCommand.SelectCommand;
import cdclab.engine.sql.syntax.FlowCommand;
import cdclab.engine.sql.syntax.FlowCommand.Block;
import cdclab.engine.sql.syntax.FlowCommand.ReturnValue;
import cdclab.engine.sql.syntax.FlowCommand.TryCatch;
import cdclab.engine.sql.syntax.ModuleCommand.InlineBody;
import cdclab.engine.sql.syntax.ModuleCommand.ModuleBody;
import cdclab.engine.sql.syntax.ModuleCommand.ScalarBody;
import cdclab.engine.sql.syntax.Query.IntoVariable;
import cdclab.engine.sql.syntax.SessionCommand.Declare;
import cdclab.engine.sql.syntax.SessionCommand.DeclareTable;
import cdclab.engine.sql.syntax.SessionCommand.SetVariable;
import cdclab.engine.sql.syntax.SessionCommand.Use;
import cdclab.engine.sql.syntax.Statement;
import cdclab.engine.sql.syntax.TableSource;
import cdclab.engine.storage.catalog.SqlModule;
import java.util.List;
import java.util.Locale;

/** What a module's body must satisfy before it is stored. */
final class ModuleRules {
    private static final SqlError USES_DATABASE =
            SqlError.ofSyntax(154, "a USE database statement is not allowed in a procedure, function or trigger.");
    private static final SqlError SIDE_EFFECT =
            SqlError.ofCompilation(443, "Invalid use of a side-effecting operator '%s' within a function.");
    private static final SqlError RETURNS_DATA =
            SqlError.ofCompilation(444, "Select statements included within a function cannot return data to a client.");
    private static final SqlError NO_FINAL_RETURN =
            SqlError.ofCompilation(455, "The last statement included within a function must be a return statement.");

    private ModuleRules() {}

    static void check(Located<SqlModule> module, Site site) {
        ModuleBody body = SqlParser.module(module.object()).body();
        try {
            if (body instanceof InlineBody) {
                ModuleBinder.check(site.binder().fresh(), module);
                return;
            }
            body.statements().stream()
                    .flatMap(Statement::andNested)
                    .forEach(statement -> checkStatement(statement, module.object()));
            if (module.object().isFunction() && !endsWithReturn(body.statements())) {
                throw NO_FINAL_RETURN.raise();
            }
            if (body instanceof ScalarBody scalar) {
                Types.declared(scalar.returns(), module.database());
            }
            Routine.of(site.language(), site.binder(), module).check();
        } catch (SqlException error) {
            throw error.in(module.object().name());
        }
    }

    private static void checkStatement(Statement statement, SqlModule module) {
        Command command = statement.command();
        if (command instanceof Use) {
            throw USES_DATABASE.raise().at(statement.line());
        }
        if (!module.isFunction()) {
            return;
        }
        if (command instanceof SelectCommand select
                && !(select.query().firstSelect().items().get(0) instanceof IntoVariable)) {
            throw RETURNS_DATA.raise().at(statement.line());
        }
        if (!staysInside(command)) {
            throw SIDE_EFFECT
                    .raise(statement.text().split("\\W", 2)[0].toUpperCase(Locale.ROOT))
                    .at(statement.line());
        }
    }

    private static boolean staysInside(Command command) {
        if (command instanceof ChangeCommand change) {
            return change.target().table().name().isVariable()
                    || (change.target().table().name().isBare()
                            && change.from()
                                    .filter(from -> aliasesVariable(
                                            from, change.target().table().name().name()))
                                    .isPresent());
        }
        return (command instanceof FlowCommand && !(command instanceof TryCatch))
                || command instanceof CursorCommand
                || command instanceof SelectCommand
                || command instanceof Declare
                || command instanceof DeclareTable
                || command instanceof SetVariable;
    }

    private static boolean aliasesVariable(TableSource source, String alias) {
        return source.namedTables()
                .anyMatch(table -> table.name().isVariable()
                        && table.alias()
                                .filter(own -> Collation.same(own, alias))
                                .isPresent());
    }

    private static boolean endsWithReturn(List<Statement> statements) {
        Command last = statements.get(statements.size() - 1).command();
        return last instanceof Block block ? endsWithReturn(block.statements()) : last instanceof ReturnValue;
    }
}

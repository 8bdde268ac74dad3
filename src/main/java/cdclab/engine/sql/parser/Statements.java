package cdclab.engine.sql.parser;

import cdclab.engine.core.Effort;
import cdclab.engine.sql.parser.grammar.TSqlParser.AdministrationCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.BatchContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.CursorCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.DataCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.DefinitionCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.ModuleCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.ProceduralCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.ProcedureCallContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.SecurityCommandContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.StatementContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.StatementsContext;
import cdclab.engine.sql.syntax.Command;
import cdclab.engine.sql.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds statements, by handing each to the builder of its family. */
final class Statements {
    private static final Map<Class<?>, CommandBuilder> BUILDERS = Map.of(
            DataCommandContext.class, new DataCommands(),
            DefinitionCommandContext.class, new DefinitionCommands(),
            ProceduralCommandContext.class, new ProceduralCommands(),
            AdministrationCommandContext.class, new AdministrationCommands(),
            ModuleCommandContext.class, new ModuleCommands(),
            CursorCommandContext.class, new CursorCommands(),
            SecurityCommandContext.class, new SecurityCommands());

    private Statements() {}

    static List<Statement> batch(BatchContext batch) {
        List<Statement> statements = new ArrayList<>();
        ProcedureCallContext bareCall = batch.procedureCall();
        if (bareCall != null) {
            statements.add(located(bareCall, ProceduralCommands.call(bareCall, Optional.empty())));
        }
        statements.addAll(inSequence(batch.statement()));
        return statements;
    }

    static List<Statement> of(@Nullable StatementsContext statements) {
        return statements == null ? List.of() : inSequence(statements.statement());
    }

    /** WITH could continue the statement before it, so that one must have ended with a semicolon, or be a label. */
    private static List<Statement> inSequence(List<StatementContext> statements) {
        for (int i = 1; i < statements.size(); i++) {
            Token first = statements.get(i).getStart();
            if (first.getText().equalsIgnoreCase("WITH")
                    && !Set.of(";", ":")
                            .contains(statements.get(i - 1).getStop().getText())) {
                throw SyntaxErrors.WITH_AFTER_OPEN_STATEMENT.raise().at(first.getLine());
            }
        }
        return statements.stream().map(Statements::of).toList();
    }

    static Statement of(StatementContext statement) {
        Effort.spend(Effort.NOTICEABLE);
        ParserRuleContext command = statement.command().getRuleContext(ParserRuleContext.class, 0);
        CommandBuilder builder = BUILDERS.getOrDefault(
                command.getClass(), BUILDERS.get(command.getClass().getSuperclass()));
        return located(command, command.accept(builder));
    }

    /** Raises 111 unless a command opens its batch. */
    static void requireFirstInBatch(ParserRuleContext command, String words) {
        ParserRuleContext statement = command.getParent().getParent();
        if (!(statement.getParent() instanceof BatchContext batch
                && batch.procedureCall() == null
                && batch.statement(0).equals(statement))) {
            throw SyntaxErrors.NOT_FIRST.raise(words).at(command.getStart().getLine());
        }
    }

    static void requireAloneInBatch(ParserRuleContext command, String words) {
        requireFirstInBatch(command, words);
        StatementContext next = ((BatchContext) command.getParent().getParent().getParent()).statement(1);
        if (next != null) {
            throw SyntaxErrors.near(next.getStart());
        }
    }

    private static Statement located(ParserRuleContext context, Command command) {
        return new Statement(context.getStart().getLine(), Names.textOf(context), command);
    }
}

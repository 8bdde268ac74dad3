package cdclab.engine.sql.parser;

import cdclab.engine.core.Collation;
import cdclab.engine.sql.parser.grammar.TSqlParser.AlterDatabaseContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.CheckpointContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.CreateDatabaseContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.FilesContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.ModifyFileContext;
import cdclab.engine.sql.parser.grammar.TSqlParser.SetDatabaseOptionsContext;
import cdclab.engine.sql.syntax.AdministrationCommand.CreateDatabase;
import cdclab.engine.sql.syntax.AdministrationCommand.ModifyFile;
import cdclab.engine.sql.syntax.AdministrationCommand.SetDatabaseOptions;
import cdclab.engine.sql.syntax.AdministrationCommand.TakeCheckpoint;
import cdclab.engine.sql.syntax.Command;
import cdclab.engine.sql.syntax.Option;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the statements about whole databases and their logs. */
final class AdministrationCommands extends CommandBuilder {
    @Override
    public Command visitCreateDatabase(CreateDatabaseContext create) {
        Expressions.requireOwnCollation(create.collation);
        if (create.containment != null && !Collation.same(Names.of(create.containment), "NONE")) {
            return new Command.NotModelled("CONTAINMENT");
        }
        return new CreateDatabase(Names.of(create.name(0)), files(create.data), files(create.log));
    }

    @Override
    public Command visitAlterDatabase(AlterDatabaseContext alter) {
        Optional<String> database = Names.optional(alter.name());
        if (alter.databaseChange() instanceof SetDatabaseOptionsContext set) {
            return new SetDatabaseOptions(
                    database, Names.options(set.optionSequence()), set.immediate != null || set.INTEGER() != null);
        }
        if (alter.databaseChange() instanceof ModifyFileContext modify) {
            return new ModifyFile(database, Names.options(modify.optionList()));
        }
        return new Command.NotModelled("ALTER DATABASE " + featureOf(alter.databaseChange()));
    }

    @Override
    public Command visitCheckpoint(CheckpointContext checkpoint) {
        return new TakeCheckpoint();
    }

    private static List<List<Option>> files(@Nullable FilesContext files) {
        return files == null
                ? List.of()
                : files.optionList().stream().map(Names::options).toList();
    }
}

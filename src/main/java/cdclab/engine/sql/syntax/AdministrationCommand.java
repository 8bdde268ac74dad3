package cdclab.engine.sql.syntax;

import java.util.List;
import java.util.Optional;

/** Statements about whole databases and their logs. */
public sealed interface AdministrationCommand extends Command {
    /** CREATE DATABASE, with the options of each file. */
    record CreateDatabase(String name, List<List<Option>> dataFiles, List<List<Option>> logFiles)
            implements AdministrationCommand {}

    /** ALTER DATABASE SET; no name means the current database. */
    record SetDatabaseOptions(Optional<String> database, List<Option> options, boolean rollsBackOthers)
            implements AdministrationCommand {}

    /** ALTER DATABASE MODIFY FILE. */
    record ModifyFile(Optional<String> database, List<Option> options) implements AdministrationCommand {}

    /** DROP DATABASE. */
    record DropDatabases(List<String> names, boolean ifExists) implements AdministrationCommand {}

    /** CHECKPOINT. */
    record TakeCheckpoint() implements AdministrationCommand {}
}

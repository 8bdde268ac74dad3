package cdclab.engine.sql.syntax;

import java.util.List;
import java.util.Optional;

/** Statements about whole databases and their logs. In ALTER DATABASE, no name means the current database. */
public sealed interface AdministrationCommand extends Command {
    /** CREATE DATABASE. */
    record CreateDatabase(String name, List<DeclaredFile> dataFiles, List<DeclaredFile> logFiles)
            implements AdministrationCommand {}

    /** A file's options, and its filegroup unless that is PRIMARY. */
    record DeclaredFile(List<Option> options, Optional<String> filegroup) {}

    /** ALTER DATABASE SET. */
    record SetDatabaseOptions(Optional<String> database, List<Option> options, boolean rollsBackOthers)
            implements AdministrationCommand, DatabaseCommand {}

    /** ALTER DATABASE MODIFY FILE. */
    record ModifyFile(Optional<String> database, List<Option> options)
            implements AdministrationCommand, DatabaseCommand {}

    /** ALTER DATABASE ADD FILE. */
    record AddFiles(Optional<String> database, List<DeclaredFile> files)
            implements AdministrationCommand, DatabaseCommand {}

    /** ALTER DATABASE ADD FILEGROUP. */
    record AddFilegroup(Optional<String> database, String name) implements AdministrationCommand, DatabaseCommand {}

    /** ALTER DATABASE MODIFY FILEGROUP ... DEFAULT. */
    record SetDefaultFilegroup(Optional<String> database, String name)
            implements AdministrationCommand, DatabaseCommand {}

    /** DROP DATABASE. */
    record DropDatabases(List<String> names, boolean ifExists) implements AdministrationCommand {}

    /** CHECKPOINT. */
    record TakeCheckpoint() implements AdministrationCommand {}

    /** BACKUP DATABASE or BACKUP LOG. Where it goes makes no difference. */
    record TakeBackup(boolean ofLog, Expression database, List<Option> options) implements AdministrationCommand {}

    /** DBCC, with its command in upper case. */
    record RunDbcc(String command, List<Expression> arguments, List<Option> options) implements AdministrationCommand {}

    /** KILL. */
    record Kill(long sessionId) implements AdministrationCommand {}

    /** RECONFIGURE. */
    record Reconfigure() implements AdministrationCommand {}
}

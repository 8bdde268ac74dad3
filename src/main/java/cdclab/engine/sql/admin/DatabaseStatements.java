package cdclab.engine.sql.admin;

import cdclab.engine.core.Collation;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.ReuseWait;
import cdclab.engine.core.SqlError;
import cdclab.engine.log.FileGrowth;
import cdclab.engine.log.LogFile;
import cdclab.engine.log.LogScale;
import cdclab.engine.sql.ddl.DdlErrors;
import cdclab.engine.sql.execution.Language;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.sql.syntax.AdministrationCommand.CreateDatabase;
import cdclab.engine.sql.syntax.AdministrationCommand.DropDatabases;
import cdclab.engine.sql.syntax.AdministrationCommand.ModifyFile;
import cdclab.engine.sql.syntax.AdministrationCommand.SetDatabaseOptions;
import cdclab.engine.sql.syntax.AdministrationCommand.TakeCheckpoint;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.DatabaseSettings;
import cdclab.engine.storage.Storage;
import java.util.List;
import java.util.Optional;

/** CREATE, ALTER and DROP DATABASE, and CHECKPOINT. */
public final class DatabaseStatements {
    private static final long SMALLEST_REAL_LOG_BYTES = 512 * FileGrowth.KB;
    private static final int LOG_FILE_ID = 2;

    private DatabaseStatements() {}

    public static void register(Language language) {
        language.immediate(CreateDatabase.class, DatabaseStatements::create)
                .immediate(
                        SetDatabaseOptions.class,
                        (set, site) -> new DatabaseOptions(site, toAlter(set.database(), site)).set(set))
                .immediate(
                        ModifyFile.class,
                        (modify, site) ->
                                modifyFile(toAlter(modify.database(), site), new FileOptions(modify.options())))
                .immediate(
                        DropDatabases.class,
                        (drop, site) -> drop.names().forEach(name -> drop(name, drop.ifExists(), site)))
                .immediate(
                        TakeCheckpoint.class,
                        (checkpoint, site) -> site.context()
                                .database()
                                .keeper()
                                .checkpoint(EngineEvent.TruncationCause.MANUAL_CHECKPOINT));
    }

    /** The sessions that are in a database, or have work open in it. */
    static List<Session> usersOf(Database database, ServerState server) {
        return server.sessions().stream()
                .filter(session -> session.databaseId() == database.id()
                        || database.transactions().open().stream()
                                .anyMatch(part -> part.transaction().actor().sessionId() == session.id()))
                .toList();
    }

    private static void create(CreateDatabase create, Site site) {
        requireNoTransaction(site, "CREATE DATABASE");
        Storage storage = site.server().storage();
        if (storage.find(create.name()).isPresent()) {
            throw AdminErrors.DATABASE_EXISTS.raise(create.name());
        }
        if (create.logFiles().size() > 1) {
            throw SqlError.NOT_SUPPORTED.raise("a second log file");
        }
        FileOptions data =
                new FileOptions(create.dataFiles().stream().findFirst().orElse(List.of()));
        FileOptions log = new FileOptions(create.logFiles().stream().findFirst().orElse(List.of()));
        // A script that sizes its log means a real one.
        LogScale scale = log.sizeBytes().isPresent() ? LogScale.REAL : storage.scaleOfNewLogs();
        long logBytes = log.sizeBytes().orElse(scale.defaultFileBytes());
        if (scale == LogScale.REAL && logBytes < SMALLEST_REAL_LOG_BYTES) {
            throw AdminErrors.FILE_TOO_SMALL.raise();
        }
        DatabaseSettings settings = withDataFile(
                DatabaseSettings.defaults(create.name(), site.server().clock().nowAsDatetime()), data);
        Database database = storage.create(
                settings.withLogFile(log.label(settings.logFile())),
                scale,
                Math.min(logBytes, FileGrowth.LARGEST_LOG_BYTES),
                logGrowth(log, scale.defaultGrowth(), scale));
        database.keeper()
                .setRecoveryModel(storage.find("model").orElseThrow().keeper().recoveryModel());
    }

    private static void modifyFile(Database database, FileOptions file) {
        DatabaseSettings settings = database.settings();
        String name = file.text("NAME").orElse("");
        if (Collation.same(name, settings.dataFile().logicalName())) {
            database.setSettings(withDataFile(settings, file));
            return;
        }
        if (!Collation.same(name, settings.logFile().logicalName())) {
            throw AdminErrors.NO_SUCH_FILE.raise(name);
        }
        LogFile log = database.log().file();
        long current = log.ring().fileBytes();
        long size = file.sizeBytes().orElse(current);
        FileGrowth growth = logGrowth(file, log.growth(), log.scale());
        if (file.sizeBytes().isPresent() && size <= current) {
            throw AdminErrors.SIZE_NOT_LARGER.raise();
        }
        if (size > growth.maxBytes() && (file.text("MAXSIZE").isPresent() || size > FileGrowth.LARGEST_LOG_BYTES)) {
            throw AdminErrors.SIZE_OVER_MAXIMUM.raise(
                    database.name(), LOG_FILE_ID, size / FileGrowth.KB, growth.maxBytes() / FileGrowth.KB);
        }
        log.setGrowth(new FileGrowth(growth.step(), growth.isPercent(), Math.max(size, growth.maxBytes())));
        if (size > current) {
            log.growBy(log.scale().roundUp(size - current), ReuseWait.NOTHING);
        }
        database.setSettings(settings.withLogFile(file.label(settings.logFile())));
    }

    private static FileGrowth logGrowth(FileOptions file, FileGrowth old, LogScale scale) {
        FileGrowth asked = file.growth(old, FileGrowth.LARGEST_LOG_BYTES);
        return new FileGrowth(
                asked.isPercent() ? asked.step() : scale.roundUp(asked.step()),
                asked.isPercent(),
                Math.min(asked.maxBytes(), FileGrowth.LARGEST_LOG_BYTES));
    }

    private static DatabaseSettings withDataFile(DatabaseSettings settings, FileOptions file) {
        return settings.withDataFile(
                file.label(settings.dataFile()),
                file.sizeBytes().orElse(settings.dataFileBytes()),
                file.growth(settings.dataGrowth(), Long.MAX_VALUE));
    }

    private static void drop(String name, boolean ifExists, Site site) {
        requireNoTransaction(site, "DROP DATABASE");
        Optional<Database> found = site.server().storage().find(name);
        if (found.isEmpty() && !ifExists) {
            throw DdlErrors.CANNOT_DROP.raise("database", name);
        }
        found.ifPresent(database -> {
            if (database.isSystem() || !usersOf(database, site.server()).isEmpty()) {
                throw (database.isSystem() ? AdminErrors.SYSTEM_DATABASE : AdminErrors.DATABASE_IN_USE)
                        .raise(database.name());
            }
            site.server().cdc().forget(database);
            site.server().storage().drop(database);
        });
    }

    private static Database toAlter(Optional<String> name, Site site) {
        requireNoTransaction(site, "ALTER DATABASE");
        return name.map(given -> site.server()
                        .storage()
                        .find(given)
                        .orElseThrow(() -> AdminErrors.NO_DATABASE_TO_ALTER
                                .raise(given)
                                .followedBy(AdminErrors.ALTER_FAILED.raise())))
                .orElse(site.context().database());
    }

    private static void requireNoTransaction(Site site, String statement) {
        if (site.session().transaction().open() != null) {
            throw AdminErrors.INSIDE_TRANSACTION.raise(statement);
        }
    }
}

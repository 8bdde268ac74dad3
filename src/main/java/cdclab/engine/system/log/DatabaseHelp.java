package cdclab.engine.system.log;

import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Ticks;
import cdclab.engine.log.FileGrowth;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.DatabaseFile;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.security.Principal;
import cdclab.engine.storage.security.Principals;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code sp_helpdb}. */
final class DatabaseHelp {
    private static final SqlError NO_SUCH_DATABASE = SqlError.ofStatement(
            15_010,
            "The database '%s' does not exist. Supply a valid database name. To see available databases, use sys.databases. ");

    private DatabaseHelp() {}

    static List<Builtin> all() {
        return List.of(named("sys.sp_helpdb")
                .describedAs("All databases, or one with its files.")
                .optional("@dbname", SqlType.SYSNAME)
                .runs(DatabaseHelp::help));
    }

    private static void help(Call call) {
        Storage storage = call.server().storage();
        Optional<Database> one =
                call.text("@dbname").map(name -> storage.find(name).orElseThrow(() -> NO_SUCH_DATABASE.raise(name)));
        call.send(
                new Shape<Database>()
                        .name("name", Database::name)
                        .text("db_size", SqlType.nvarchar(13), DatabaseHelp::size)
                        .optionalName(
                                "owner",
                                database -> Principals.ofServer(storage)
                                        .withSid(Principals.of(database).owner().sid())
                                        .map(Principal::name))
                        .number("dbid", SqlType.SMALLINT, Database::id)
                        .text(
                                "created",
                                SqlType.nvarchar(11),
                                database -> Ticks.toDateTime(database.settings().createdAt())
                                        .format(DateTimeFormatter.ofPattern("MMM ppd yyyy", Locale.US)))
                        .text("status", SqlType.nvarchar(600), DatabaseHelp::status)
                        .number(
                                "compatibility_level",
                                SqlType.TINYINT,
                                database -> database.settings().compatibilityLevel()),
                one.map(List::of)
                        .orElseGet(() -> storage.databases().stream()
                                .sorted(Comparator.comparing(Database::name, Collation::compare))
                                .toList()));
        one.ifPresent(database -> FileViews.sendFiles(call, database));
    }

    private static String size(Database database) {
        long bytes = DatabaseFile.allOf(database).stream()
                .mapToLong(DatabaseFile::bytes)
                .sum();
        return String.format(Locale.ROOT, "%10.2f MB", (double) bytes / FileGrowth.MB);
    }

    private static String status(Database database) {
        return "Status=ONLINE, Updateability=READ_WRITE, UserAccess="
                + database.settings().userAccess() + ", Recovery="
                + database.keeper().recoveryModel() + ", Collation=" + Collation.NAME;
    }
}

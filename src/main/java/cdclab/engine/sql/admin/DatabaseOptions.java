package cdclab.engine.sql.admin;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.sql.syntax.AdministrationCommand.SetDatabaseOptions;
import cdclab.engine.sql.syntax.Option;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.RecoveryModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** ALTER DATABASE SET. An option that would change results in a way the lab does not model is refused. */
record DatabaseOptions(Site site, Database database) {
    /** Defaults that every client overrides, and tuning of what the lab does not have. They are only remembered. */
    private static final Set<String> WITHOUT_EFFECT = Set.of(
            "ACCELERATED_DATABASE_RECOVERY",
            "ALLOW_SNAPSHOT_ISOLATION",
            "ANSI_NULLS",
            "ANSI_NULL_DEFAULT",
            "ANSI_PADDING",
            "ANSI_WARNINGS",
            "ARITHABORT",
            "AUTO_CLOSE",
            "AUTO_CREATE_STATISTICS",
            "AUTO_SHRINK",
            "AUTO_UPDATE_STATISTICS",
            "AUTO_UPDATE_STATISTICS_ASYNC",
            "COMPATIBILITY_LEVEL",
            "CONCAT_NULL_YIELDS_NULL",
            "CURSOR_CLOSE_ON_COMMIT",
            "CURSOR_DEFAULT",
            "DATE_CORRELATION_OPTIMIZATION",
            "DB_CHAINING",
            "DELAYED_DURABILITY",
            "DISABLE_BROKER",
            "ENABLE_BROKER",
            "FILESTREAM",
            "HONOR_BROKER_PRIORITY",
            "NUMERIC_ROUNDABORT",
            "ONLINE",
            "PAGE_VERIFY",
            "PARAMETERIZATION",
            "QUERY_STORE",
            "QUOTED_IDENTIFIER",
            "READ_COMMITTED_SNAPSHOT",
            "READ_WRITE",
            "RECURSIVE_TRIGGERS",
            "TARGET_RECOVERY_TIME",
            "TRUSTWORTHY",
            "AUTOMATIC_TUNING",
            "TORN_PAGE_DETECTION",
            "TEMPORAL_HISTORY_RETENTION",
            "ENCRYPTION",
            "NEW_BROKER");

    /** ALTER DATABASE SCOPED CONFIGURATION, as SSMS scripts it. They tune what the lab does not have. */
    private static final Set<String> SCOPED = Set.of(
            "LEGACY_CARDINALITY_ESTIMATION",
            "MAXDOP",
            "PARAMETER_SNIFFING",
            "QUERY_OPTIMIZER_HOTFIXES",
            "IDENTITY_CACHE");

    private static final Set<String> ONLY_WHEN_OFF =
            Set.of("ACCELERATED_DATABASE_RECOVERY", "AUTO_SHRINK", "ENCRYPTION");

    void set(SetDatabaseOptions command) {
        for (Option option : command.options()) {
            switch (option.name()) {
                case TrackingOptions.NAME ->
                    new TrackingOptions(site.context(), database)
                            .set(option, command.options().size() == 1);
                case "RECOVERY" ->
                    database.keeper()
                            .setRecoveryModel(Arrays.stream(RecoveryModel.values())
                                    .filter(model -> model.name().equals(option.word()))
                                    .findFirst()
                                    .orElseThrow(() -> AdminErrors.BAD_OPTION.raise(option.word())));
                case "SINGLE_USER", "RESTRICTED_USER", "MULTI_USER" -> {
                    if (option.name().equals("SINGLE_USER")) {
                        disconnectOthers(command.rollsBackOthers());
                    }
                    database.setSettings(database.settings().withOption("USER_ACCESS", option.name()));
                }
                default -> remember(option);
            }
        }
    }

    private void remember(Option option) {
        boolean known = WITHOUT_EFFECT.contains(option.name()) || SCOPED.contains(option.name());
        boolean delaysCommits =
                option.name().equals("DELAYED_DURABILITY") && option.word().equals("FORCED");
        if (!known || delaysCommits || (ONLY_WHEN_OFF.contains(option.name()) && option.isOn())) {
            throw SqlError.NOT_SUPPORTED.raise("ALTER DATABASE SET " + option.name());
        }
        database.setSettings(database.settings().withOption(option.name(), option.word()));
    }

    private void disconnectOthers(boolean rollsBack) {
        List<Session> others = new ArrayList<>(DatabaseStatements.usersOf(database, site.server()));
        others.remove(site.session());
        if (!rollsBack && !others.isEmpty()) {
            throw AdminErrors.OTHERS_CONNECTED.raise(database.name()).followedBy(AdminErrors.ALTER_FAILED.raise());
        }
        others.forEach(site.server()::reconnect);
    }
}

package cdclab.engine.sql.procedural;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.ValueText;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.syntax.SessionCommand.SetOptions;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** SET of a session option. A value that would change results in a way the lab does not model is refused. */
final class SessionOptions {
    private static final SqlError UNKNOWN = SqlError.ofSyntax(195, "'%s' is not a recognized SET option.");

    /** Modelled, or unable to change any result here. */
    private static final Set<String> ANY_VALUE = Set.of(
            "NOCOUNT",
            "XACT_ABORT",
            "IMPLICIT_TRANSACTIONS",
            "ARITHABORT",
            "LOCK_TIMEOUT",
            "DEADLOCK_PRIORITY",
            "TEXTSIZE",
            "CURSOR_CLOSE_ON_COMMIT",
            "STATISTICS IO",
            "STATISTICS TIME");

    private static final Map<String, Set<String>> SOME_VALUES = Map.ofEntries(
            Map.entry("TRANSACTION ISOLATION LEVEL", Set.of("READ COMMITTED", "READ UNCOMMITTED")),
            Map.entry("ANSI_NULLS", Set.of("ON")),
            Map.entry("ANSI_PADDING", Set.of("ON")),
            Map.entry("ANSI_WARNINGS", Set.of("ON")),
            Map.entry("ANSI_NULL_DFLT_ON", Set.of("ON")),
            Map.entry("QUOTED_IDENTIFIER", Set.of("ON")),
            Map.entry("CONCAT_NULL_YIELDS_NULL", Set.of("ON")),
            Map.entry("NUMERIC_ROUNDABORT", Set.of("OFF")),
            Map.entry("NOEXEC", Set.of("OFF")),
            Map.entry("ROWCOUNT", Set.of("0")),
            Map.entry("DATEFIRST", Set.of("7")),
            Map.entry("DATEFORMAT", Set.of("MDY")),
            Map.entry("LANGUAGE", Set.of("US_ENGLISH", "ENGLISH")));

    private SessionOptions() {}

    static void set(SetOptions set, Site site) {
        String value = ValueText.of(SessionStatements.evaluate(set.value(), SqlType.SYSNAME, site), SqlType.SYSNAME)
                .toUpperCase(Locale.ROOT);
        Map<String, String> options = new HashMap<>(site.session().options());
        for (String name : set.names()) {
            Set<String> allowed = SOME_VALUES.get(name);
            if (allowed == null && !ANY_VALUE.contains(name)) {
                throw UNKNOWN.raise(name);
            }
            if (allowed != null && !allowed.contains(value)) {
                throw SqlError.NOT_SUPPORTED.raise("SET " + name + " " + value);
            }
            options.put(name, value);
        }
        site.session().setOptions(options);
    }
}

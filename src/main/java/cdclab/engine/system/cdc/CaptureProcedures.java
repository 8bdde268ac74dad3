package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.cdc.CaptureSettings;
import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.cdc.CdcErrors;
import cdclab.engine.cdc.Cleanup;
import cdclab.engine.cdc.CleanupJob;
import cdclab.engine.cdc.CleanupSettings;
import cdclab.engine.cdc.DatabaseCapture;
import cdclab.engine.cdc.DdlEntry;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.core.Writer;
import cdclab.engine.log.Lsn;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.storage.catalog.Table;
import java.util.List;
import java.util.Optional;

/** Scanning and cleaning up by hand, and what capture has recorded. */
public final class CaptureProcedures {
    private CaptureProcedures() {}

    public static List<Builtin> all() {
        return List.of(
                named("sys.sp_cdc_scan")
                        .describedAs("Reads the log and writes the change rows, as the capture job does.")
                        .optional("@maxtrans", INT, Value.of(CaptureSettings.DEFAULT.maxTransactions()))
                        .optional("@maxscans", INT, Value.of(CaptureSettings.DEFAULT.maxScans()))
                        .optional("@continuous", SqlType.TINYINT, Value.of(0))
                        .optional("@pollinginterval", BIGINT, Value.of(0))
                        .optional("@is_from_job", INT, Value.of(0))
                        .runs(CaptureProcedures::scan),
                named("sys.sp_replflush")
                        .describedAs("Gives up this connection's role as the log reader.")
                        .runs(call -> call.server()
                                .cdc()
                                .find(call.database())
                                .ifPresent(capture ->
                                        capture.releaseReader(call.session().id()))),
                named("sys.sp_cdc_cleanup_change_table")
                        .describedAs("Raises an instance's low water mark, and deletes the change rows below it.")
                        .parameter("@capture_instance", SYSNAME)
                        .parameter("@low_water_mark", SqlType.LSN)
                        .optional("@threshold", BIGINT, Value.of(CleanupSettings.DEFAULT.threshold()))
                        .output("@fCleanupFailed", SqlType.BIT, Value.of(false))
                        .runs(CaptureProcedures::cleanUp),
                named("sys.sp_MScdc_cleanup_job")
                        .describedAs("Cleans up every instance by the retention, as the cleanup job does.")
                        .runs(CaptureProcedures::cleanUpByRetention),
                named("sys.sp_cdc_get_ddl_history")
                        .describedAs("The DDL that capture has seen on an instance's source table.")
                        .parameter("@capture_instance", SYSNAME)
                        .runs(CaptureProcedures::ddlHistory));
    }

    private static void scan(Call call) {
        new CdcCatalog(call.database()).requireEnabled();
        long continuous = number(call, "@continuous", -1);
        long interval = number(call, "@pollinginterval", continuous == 0 ? 0 : -1);
        if (continuous != 0 && continuous != 1) {
            throw CdcErrors.BAD_CONTINUOUS.raise();
        }
        if (continuous == 0 && interval != 0) {
            throw CdcErrors.INTERVAL_WITHOUT_CONTINUOUS.raise();
        }
        CaptureSettings settings = new CaptureSettings(
                (int) number(call, "@maxtrans", 0), (int) number(call, "@maxscans", 0), continuous == 1, interval);
        DatabaseCapture capture = call.server().cdc().of(call.database());
        capture.scan(call.session().id(), settings);
        // Like a real one, a continuous scan ends only when it is stopped. Each cycle counts as a statement, and so is
        // kept.
        while (settings.continuous()) {
            call.context().beforeStatement(false);
            call.context().waitUntil(call.server().clock().now() + settings.pollingTicks());
            capture.scan(call.session().id(), settings);
        }
    }

    private static void cleanUpByRetention(Call call) {
        requireEnabledForCleanup(call);
        CleanupSettings settings = call.server()
                .cdc()
                .of(call.database())
                .cleanupJob()
                .map(CleanupJob::settings)
                .orElse(CleanupSettings.DEFAULT);
        cleanup(call, settings.threshold()).byRetention(settings.retentionMinutes());
    }

    private static CdcCatalog requireEnabledForCleanup(Call call) {
        CdcCatalog catalog = new CdcCatalog(call.database());
        if (!catalog.isEnabled()) {
            throw CdcErrors.CLEANUP_NOT_ENABLED.raise(call.database().name());
        }
        return catalog;
    }

    private static Cleanup cleanup(Call call, long threshold) {
        return new Cleanup(
                call.database(), (name, work) -> call.context().atomically(name, Writer.CLEANUP, work), threshold);
    }

    private static void cleanUp(Call call) {
        CdcCatalog catalog = requireEnabledForCleanup(call);
        long threshold = number(call, "@threshold", 0);
        if (threshold < 1) {
            throw CdcErrors.BAD_THRESHOLD.raise();
        }
        cleanup(call, threshold)
                .upTo(instanceOf(call, catalog), call.find("@low_water_mark").map(Lsn::of));
        call.values().set(call.signature().indexOf("@fCleanupFailed"), Value.of(false));
    }

    private static void ddlHistory(Call call) {
        CdcCatalog catalog = new CdcCatalog(call.database());
        catalog.requireEnabled();
        CaptureInstance instance = instanceOf(call, catalog);
        Optional<Table> source = call.database().catalog().find(Table.class, instance.sourceTableId());
        call.send(
                new Shape<DdlEntry>()
                        .optionalName("source_schema", entry -> source.map(Table::schema))
                        .optionalName("source_table", entry -> source.map(Table::name))
                        .name("capture_instance", entry -> instance.name())
                        .flag("required_column_update", DdlEntry::requiredColumnUpdate)
                        .text("ddl_command", SqlType.NVARCHAR_MAX, DdlEntry::command)
                        .column("ddl_lsn", SqlType.LSN, entry -> entry.lsn().toValue())
                        .time("ddl_time", DdlEntry::time),
                catalog.ddlHistoryOf(instance));
    }

    private static CaptureInstance instanceOf(Call call, CdcCatalog catalog) {
        return call.text("@capture_instance")
                .flatMap(catalog::findInstance)
                .orElseThrow(CdcErrors.NO_SUCH_OBJECT::raise);
    }

    private static long number(Call call, String parameter, long ifNull) {
        return call.find(parameter).map(Value::asLong).orElse(ifNull);
    }
}

package cdclab.lab.view;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.cdc.DatabaseCapture;
import cdclab.engine.cdc.LogReader;
import cdclab.engine.log.LogRecord;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Table;
import java.util.List;
import java.util.Optional;

/** What is being watched: one database of a snapshot and, if it has any, one of its tables. */
public record Subject(ServerState server, Database database, Optional<Table> table) {
    /** The user's own tables, without those of CDC. */
    public static List<Table> tablesOf(Database database) {
        return database.catalog().all(Table.class).stream()
                .filter(table -> !table.isShipped() && !table.name().startsWith("#"))
                .toList();
    }

    /** Whether keys and LSNs mean the same in both. */
    public boolean isSameTableAs(Subject other) {
        return database.id() == other.database.id()
                && table.map(found -> found.base().treeId())
                        .equals(other.table.map(found -> found.base().treeId()));
    }

    public TransactionLog log() {
        return database.log();
    }

    public CdcCatalog cdc() {
        return new CdcCatalog(database);
    }

    /** The table's capture instances, the older first. */
    public List<CaptureInstance> instances() {
        return table.map(source -> cdc().instancesOf(source.id())).orElse(List.of());
    }

    /** Empty unless the database has a capture instance. */
    public Optional<DatabaseCapture> capture() {
        return server.cdc().find(database).filter(capture -> capture.reader().isActive());
    }

    public Optional<LogReader> reader() {
        return capture().map(DatabaseCapture::reader);
    }

    public boolean isCaptureJobRunning() {
        return capture().filter(DatabaseCapture::isCaptureJobRunning).isPresent();
    }

    public boolean isCaptureJobFailing() {
        return capture()
                .flatMap(DatabaseCapture::captureJob)
                .filter(CaptureJob::isRetrying)
                .isPresent();
    }

    /** The record at a position, unless it has been truncated away. */
    public Optional<LogRecord> record(long position) {
        return position >= log().start() && position < log().end()
                ? Optional.of(log().get(position))
                : Optional.empty();
    }

    public Optional<LogRecord> record(Lsn lsn) {
        return record(log().positionOf(lsn)).filter(found -> found.lsn().equals(lsn));
    }

    public String nameOfTable(int tableId) {
        return database.catalog()
                .find(Table.class, tableId)
                .map(Table::qualifiedName)
                .orElse("a dropped table");
    }
}

package cdclab.engine.sql.admin;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.INT;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.log.FileGrowth;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.Vlf;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.DatabaseFile;

/** DBCC LOGINFO and DBCC SQLPERF(LOGSPACE). */
final class LogReports {
    private LogReports() {}

    static void logInfo(Dbcc dbcc) {
        dbcc.send(
                new Shape<Vlf>()
                        .number("RecoveryUnitId", INT, vlf -> 0)
                        .number("FileId", INT, vlf -> DatabaseFile.LOG_ID)
                        .number("FileSize", BIGINT, Vlf::sizeBytes)
                        .number("StartOffset", BIGINT, Vlf::offsetBytes)
                        .number("FSeqNo", INT, Vlf::sequence)
                        .number("Status", INT, Vlf::status)
                        .number("Parity", SqlType.TINYINT, Vlf::parity)
                        .column(
                                "CreateLSN",
                                Lsn.NUMERIC_TYPE,
                                vlf -> Value.of(vlf.createLsn().toNumeric())),
                dbcc.database().log().file().ring().vlfs());
    }

    static void logSpace(Dbcc dbcc) {
        String subject = dbcc.text(0).orElseThrow();
        if (!Collation.same(subject, "LOGSPACE")) {
            throw SqlError.NOT_SUPPORTED.raise("DBCC SQLPERF(" + subject + ")");
        }
        dbcc.send(
                new Shape<Database>()
                        .name("Database Name", Database::name)
                        .column(
                                "Log Size (MB)",
                                SqlType.REAL,
                                database ->
                                        Value.of((float) database.log().file().sizeBytes() / FileGrowth.MB))
                        .column(
                                "Log Space Used (%)",
                                SqlType.REAL,
                                database -> Value.of(database.log().usedPercent()))
                        .number("Status", INT, database -> 0),
                dbcc.call().server().storage().databases());
    }
}

package cdclab.lab.compare;

import cdclab.engine.core.Writer;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.tree.PageCounts;
import cdclab.lab.view.ButtonScripts;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAccumulator;

/** One design's run: it is switched on, the workload runs, capture catches up, and cleanup removes all that was recorded. */
record Trial(Fork fork, String databaseName, Design design) {
    private static final String SCAN = "EXEC sys.sp_cdc_scan @maxscans = 1000000;";

    /** Long enough for ghost cleanup to finish. */
    private static final Duration SETTLING = Duration.ofMinutes(1);

    private static final Duration PAST_ANY_RETENTION = Duration.ofDays(4);

    Measurement run(List<String> workload, List<Column> chosen) {
        switchOn(chosen);
        long pagesBefore = pagesBesideSample();
        Phase statements = measure(() -> workload.forEach(fork::run));
        Phase capture = design.isCdc() ? measure(() -> fork.run(SCAN)) : Phase.NONE;
        long storageBytes = (pagesBesideSample() - pagesBefore) * PageCounts.PAGE_BYTES;
        return new Measurement(statements, capture, cleanUp(), storageBytes);
    }

    private void switchOn(List<Column> chosen) {
        Table sample = sample();
        if (design.isCdc()) {
            fork.run(ButtonScripts.enableTable(
                    database(),
                    sample,
                    Optional.empty(),
                    design == Design.CHOSEN_COLUMNS ? chosen : List.of(),
                    design != Design.NO_NET_CHANGES && sample.primaryKey().isPresent(),
                    Optional.empty()));
            fork.run(SCAN);
        } else if (design == Design.CHANGE_TRACKING) {
            fork.run("ALTER DATABASE " + databaseName + " SET CHANGE_TRACKING = ON;");
            fork.run("ALTER TABLE " + SampleTable.NAME + " ENABLE CHANGE_TRACKING;");
        } else if (design == Design.AUDIT_TRIGGER) {
            AuditScripts.create(sample).forEach(fork::run);
        }
        fork.pass(SETTLING);
    }

    private Phase cleanUp() {
        if (design.isCdc()) {
            // Retention counts back from the newest mapped commit, and rows at the mark stay: two idle scans move it
            // past them all.
            for (int scans = 0; scans < 2; scans++) {
                fork.pass(PAST_ANY_RETENTION);
                fork.run(SCAN);
            }
            return measure(() -> fork.run("EXEC sys.sp_MScdc_cleanup_job;"));
        }
        if (design == Design.CHANGE_TRACKING) {
            return measure(() -> fork.pass(PAST_ANY_RETENTION));
        }
        return design == Design.AUDIT_TRIGGER ? measure(() -> fork.run(AuditScripts.PURGE)) : Phase.NONE;
    }

    /** The database is in FULL recovery and its log is never backed up, so what is in use only grows by what is written. */
    private Phase measure(Runnable work) {
        TransactionLog log = database().log();
        long recordsBefore = recordBytes(log);
        long usedBefore = log.usedBytes();
        LongAccumulator used = new LongAccumulator(Math::max, usedBefore);
        LongAccumulator reserved = new LongAccumulator(Math::max, 0);
        fork.setWatcher(() -> {
            used.accumulate(log.usedBytes());
            reserved.accumulate(log.reservedBytes());
        });
        work.run();
        fork.pass(SETTLING);
        used.accumulate(log.usedBytes());
        return new Phase(
                recordBytes(log) - recordsBefore,
                log.usedBytes() - usedBefore,
                reserved.get(),
                used.get() - usedBefore);
    }

    private static long recordBytes(TransactionLog log) {
        return Arrays.stream(Writer.values()).mapToLong(log::bytesWrittenBy).sum();
    }

    private long pagesBesideSample() {
        int sampleId = sample().id();
        return database().catalog().all(Table.class).stream()
                .filter(table -> table.id() != sampleId)
                .mapToLong(table -> database().pagesOf(table).used())
                .sum();
    }

    private Table sample() {
        return database().catalog().findTable("dbo", "Sample").orElseThrow();
    }

    private Database database() {
        return fork.database(databaseName);
    }
}

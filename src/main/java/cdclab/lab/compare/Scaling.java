package cdclab.lab.compare;

import cdclab.engine.cdc.CaptureSettings;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Carries what was measured on a sample over to the whole workload, and to a server's life. */
record Scaling(Design design, Measurement measured, SampleSize sample, Scenario scenario, Outlook outlook) {
    Map<Figure, Long> figures() {
        Map<Figure, Long> figures = new EnumMap<>(Figure.class);
        for (Figure figure : Figure.values()) {
            figures.put(figure, Math.round(bytes(figure)));
        }
        return figures;
    }

    private double bytes(Figure figure) {
        double changes = (double) scenario.changes();
        return switch (figure) {
            case STATEMENT_LOG -> each(measured.statements().recordBytes()) * changes;
            case CAPTURE_LOG -> each(measured.capture().recordBytes()) * changes;
            case CLEANUP_LOG -> each(measured.cleanup().recordBytes()) * changes;
            case TOTAL_LOG -> bytes(Figure.STATEMENT_LOG) + bytes(Figure.CAPTURE_LOG) + bytes(Figure.CLEANUP_LOG);
            case PEAK_LOG ->
                sample.changes() == scenario.changes() ? measuredPeak() : Math.max(held(changes), cleanupOf(changes));
            case STORAGE -> each(measured.storageBytes()) * changes;
            case DAILY_LOG ->
                (writtenByEach() + each(measured.cleanup().fileBytes())) * outlook.changesIn(Duration.ofDays(1));
            case LOG_NEEDED -> logNeeded();
            case KEPT_STORAGE -> each(measured.storageBytes()) * outlook.changesIn(outlook.retention());
            case LARGEST_STORAGE ->
                each(measured.storageBytes())
                        * outlook.changesIn(outlook.retention().plus(design.cleanupPeriod()));
        };
    }

    /** Cleanup comes days later, by when the log has been freed. */
    private double measuredPeak() {
        Phase statements = measured.statements();
        return (double) Math.max(
                Math.max(
                        statements.peakBytes(),
                        statements.fileBytes() + measured.capture().peakBytes()),
                measured.cleanup().peakBytes());
    }

    /** The worse of an outage with its catch-up, and a cleanup that falls between two log backups. */
    private double logNeeded() {
        Duration interval = outlook.backupInterval();
        double outage = held(outlook.changesIn(design.isCdc() ? interval.plus(outlook.outage()) : interval));
        return interval.isZero()
                ? outage
                : Math.max(
                        outage,
                        held(outlook.changesIn(interval)) + cleanupOf(outlook.changesIn(design.cleanupPeriod())));
    }

    /** The log in use when so many changes have been written and captured, and none of it freed. */
    private double held(double wanted) {
        double transaction = (double) scenario.largestTransaction();
        double changes = Math.max(wanted, transaction);
        double ofStatement = measured.statements().reservedBytes() * transaction / sample.largestTransaction();
        int perScan = CaptureSettings.DEFAULT.maxTransactions();
        double ofScan = measured.capture().reservedBytes()
                * Math.min(changes, perScan * transaction)
                / Math.min(sample.changes(), perScan * sample.largestTransaction());
        return Math.max(
                each(measured.statements().fileBytes()) * changes + ofStatement, writtenByEach() * changes + ofScan);
    }

    private double cleanupOf(double changes) {
        return each(measured.cleanup().fileBytes()) * changes;
    }

    private double writtenByEach() {
        return each(measured.statements().fileBytes() + measured.capture().fileBytes());
    }

    private double each(long sampleBytes) {
        return (double) sampleBytes / sample.changes();
    }
}

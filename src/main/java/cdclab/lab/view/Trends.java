package cdclab.lab.view;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.Writer;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.log.Vlf;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.tree.PageCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The sizes of each database over the life of a lab, measured whenever something happens to its log. */
public final class Trends {
    private static final int MOST_READINGS = 400;

    private final Map<Integer, List<Reading>> byDatabaseId = new HashMap<>();

    /** Of a flood of small events only one in so many is measured, and fewer as the flood goes on. */
    private long plainEvents;

    /** What set a reading off. */
    public enum Occasion {
        WORK,
        TRUNCATION,
        GROWTH
    }

    /** A table's size, as the bytes of its rows and as the pages that it has reserved. */
    public record TableSize(long rowBytes, long reservedBytes) {
        public static final TableSize NONE = new TableSize(0, 0);

        public static TableSize of(Database database, Table table) {
            return new TableSize(
                    database.tree(table.base()).rowBytes(),
                    database.pagesOf(table).reserved() * PageCounts.PAGE_BYTES);
        }
    }

    /** One database at one moment. */
    public record Reading(
            Occasion occasion,
            long logUsedBytes,
            long logSizeBytes,
            long backlogBytes,
            Map<Writer, Long> logWritten,
            Map<Integer, TableSize> tables) {
        public TableSize sizeOf(int tableId) {
            return tables.getOrDefault(tableId, TableSize.NONE);
        }
    }

    /** The readings so far by database id, oldest first. */
    public Map<Integer, List<Reading>> readings() {
        return Map.copyOf(byDatabaseId);
    }

    public void restore(Map<Integer, List<Reading>> earlier) {
        byDatabaseId.clear();
        byDatabaseId.putAll(earlier);
    }

    public void observe(EngineEvent event, Database database) {
        if (event instanceof EngineEvent.LogTruncated truncated) {
            add(database, Occasion.WORK, truncated.freedBytes());
            add(database, Occasion.TRUNCATION, 0);
        } else if (event instanceof EngineEvent.LogResized) {
            add(database, Occasion.GROWTH, 0);
        } else if (!(event instanceof EngineEvent.RowsWritten)
                && ++plainEvents % Math.max(1, Long.highestOneBit(plainEvents / 32)) == 0) {
            add(database, Occasion.WORK, 0);
        }
    }

    /** Takes the last readings of a piece of work, and forgets databases that are gone. */
    public void settle(List<Database> databases) {
        plainEvents = 0;
        byDatabaseId.keySet().retainAll(databases.stream().map(Database::id).toList());
        databases.forEach(database -> add(database, Occasion.WORK, 0));
    }

    private void add(Database database, Occasion occasion, long justFreedBytes) {
        List<Reading> readings = new ArrayList<>(byDatabaseId.getOrDefault(database.id(), List.of()));
        Reading reading = read(database, occasion, justFreedBytes);
        if (!readings.isEmpty()) {
            Reading last = readings.get(readings.size() - 1);
            if (occasion == Occasion.WORK
                    && last.logUsedBytes == reading.logUsedBytes
                    && last.backlogBytes == reading.backlogBytes
                    && last.tables.equals(reading.tables)) {
                return;
            }
            // Less log than before was ever written only if this is a new database under an old id.
            if (total(reading) < total(last)) {
                readings.clear();
            }
        }
        readings.add(reading);
        byDatabaseId.put(
                database.id(),
                Collections.unmodifiableList(readings.size() > MOST_READINGS ? thinned(readings) : readings));
    }

    /** Of each pair in the older half keeps one: a marked one if there is one, and otherwise the peak. */
    private static List<Reading> thinned(List<Reading> readings) {
        List<Reading> kept = new ArrayList<>();
        Comparator<Reading> telling = Comparator.comparing(Reading::occasion).thenComparingLong(Reading::logUsedBytes);
        for (int i = 0; i < MOST_READINGS / 2; i += 2) {
            kept.add(Collections.max(readings.subList(i, i + 2), telling));
        }
        kept.addAll(readings.subList(MOST_READINGS / 2, readings.size()));
        return kept;
    }

    private static long total(Reading reading) {
        return reading.logWritten.values().stream().mapToLong(Long::longValue).sum();
    }

    private static Reading read(Database database, Occasion occasion, long justFreedBytes) {
        TransactionLog log = database.log();
        Map<Writer, Long> written = new EnumMap<>(Writer.class);
        Arrays.stream(Writer.values()).forEach(writer -> written.put(writer, log.bytesWrittenBy(writer)));
        Map<Integer, TableSize> tables = database.catalog().all(Table.class).stream()
                .collect(Collectors.toMap(Table::id, table -> TableSize.of(database, table)));
        return new Reading(
                occasion,
                log.usedBytes() + justFreedBytes,
                log.file().sizeBytes(),
                bytesFrom(log, database.keeper().captureHold()),
                written,
                tables);
    }

    private static long bytesFrom(TransactionLog log, long position) {
        if (position < log.start() || position >= log.end()) {
            return 0;
        }
        Lsn lsn = log.lsnAt(position);
        long before =
                log.vlfsBefore(position).stream().mapToLong(Vlf::sizeBytes).sum()
                        + lsn.block() * RingPicture.SECTOR_BYTES;
        return log.file().activeBytes() - before;
    }
}

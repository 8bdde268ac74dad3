package cdclab.engine.storage;

import cdclab.engine.log.FileGrowth;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What CREATE DATABASE and ALTER DATABASE set, beside the log's own size and recovery model.
 *
 * @param options the other SET options by upper-case name, such as {@code ALLOW_SNAPSHOT_ISOLATION} to {@code ON}
 */
public record DatabaseSettings(
        String name,
        long createdAt,
        FileLabel dataFile,
        FileLabel logFile,
        long dataFileBytes,
        FileGrowth dataGrowth,
        Map<String, String> options) {

    /** A file's names. The path is only a label: no file is ever touched. */
    public record FileLabel(String logicalName, String path) {}

    public static DatabaseSettings defaults(String name, long createdAt) {
        String stem = "/var/opt/mssql/data/" + name;
        return new DatabaseSettings(
                name,
                createdAt,
                new FileLabel(name, stem + ".mdf"),
                new FileLabel(name + "_log", stem + "_log.ldf"),
                8 * FileGrowth.MB,
                new FileGrowth(64 * FileGrowth.MB, false, Long.MAX_VALUE),
                Map.of());
    }

    public Optional<String> option(String optionName) {
        return Optional.ofNullable(options.get(optionName));
    }

    public boolean isOn(String optionName) {
        return "ON".equals(options.get(optionName));
    }

    public DatabaseSettings withOption(String optionName, String value) {
        Map<String, String> changed = new HashMap<>(options);
        changed.put(optionName, value);
        return new DatabaseSettings(name, createdAt, dataFile, logFile, dataFileBytes, dataGrowth, Map.copyOf(changed));
    }

    public DatabaseSettings withDataFile(FileLabel label, long bytes, FileGrowth growth) {
        return new DatabaseSettings(name, createdAt, label, logFile, bytes, growth, options);
    }

    public DatabaseSettings withLogFile(FileLabel label) {
        return new DatabaseSettings(name, createdAt, dataFile, label, dataFileBytes, dataGrowth, options);
    }
}

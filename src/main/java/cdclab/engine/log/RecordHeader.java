package cdclab.engine.log;

import cdclab.engine.core.Writer;

/**
 * What many records have in common. They share one header, which keeps a record small in memory.
 *
 * @param lockBytes the length of the element that describes a row record's locks
 */
public record RecordHeader(
        LogOperation operation, PageKind pageKind, Writer writer, RecordRole role, int lockBytes, LogSubject subject) {
    /** The header of a record that holds no row and that capture ignores. */
    public static RecordHeader plain(LogOperation operation, PageKind pageKind, Writer writer, LogSubject subject) {
        return new RecordHeader(operation, pageKind, writer, RecordRole.PLAIN, 0, subject);
    }
}

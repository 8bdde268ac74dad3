package cdclab.engine.log;

import cdclab.engine.core.Writer;

/**
 * What a run of records has in common. One statement's records share a header, which keeps a record small in memory.
 *
 * @param transactionId zero outside any transaction
 * @param lockBytes the length of the element that describes a row record's locks
 */
public record RecordHeader(
        LogOperation operation,
        PageKind pageKind,
        int transactionId,
        Writer writer,
        RecordRole role,
        int lockBytes,
        LogSubject subject) {

    /** The header of a record that holds no row and that capture ignores. */
    public static RecordHeader plain(
            LogOperation operation, PageKind pageKind, int transactionId, Writer writer, LogSubject subject) {
        return new RecordHeader(operation, pageKind, transactionId, writer, RecordRole.PLAIN, 0, subject);
    }
}

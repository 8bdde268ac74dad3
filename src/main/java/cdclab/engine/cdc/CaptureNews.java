package cdclab.engine.cdc;

import cdclab.engine.log.LogSubject;
import cdclab.engine.storage.catalog.Table;

/** What capture finds in the log besides changed rows. */
public sealed interface CaptureNews extends LogSubject {
    /** A capture instance was created; this record's LSN is its first low water mark. */
    record InstanceEnabled(long createdAt) implements CaptureNews {}

    /** A statement changed the definition of a tracked table, to this. */
    record TableAltered(Table table, String command) implements CaptureNews {}

    /** A tracked table was dropped. */
    record TableDropped(int tableId) implements CaptureNews {}
}

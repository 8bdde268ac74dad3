package cdclab.engine.sql.dml;

import cdclab.engine.storage.RowChange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** All that one statement does to one table. It is worked out in full before anything is written, so no row is met twice. */
record RowChanges(List<byte[]> inserted, List<RowChange> updated, List<byte[]> deleted) {
    RowChanges() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    int count() {
        return inserted.size() + updated.size() + deleted.size();
    }

    /** The rows that the table has afterwards and did not have before. */
    List<byte[]> newRows() {
        return updated.isEmpty()
                ? inserted
                : Stream.concat(inserted.stream(), updated.stream().map(RowChange::after))
                        .toList();
    }
}

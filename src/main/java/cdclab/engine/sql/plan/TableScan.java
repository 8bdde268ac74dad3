package cdclab.engine.sql.plan;

import cdclab.engine.core.Effort;
import cdclab.engine.core.Slice;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.TableReader;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.tree.KeyRange;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads the key ranges of one index that a frame calls for, into a slot. */
public record TableScan(
        Database database,
        Table table,
        Index index,
        Function<Frame, List<KeyRange>> ranges,
        boolean backward,
        boolean readsUncommitted,
        int slot)
        implements Operator {
    @Override
    public boolean run(Frame frame, RowSink sink) {
        TableReader reader = readerFor(frame);
        Predicate<Slice> visitor = row -> {
            frame.hold(slot, row);
            return sink.accept();
        };
        frame.pulse();
        List<KeyRange> wanted = ranges.apply(frame);
        for (int i = 0; i < wanted.size(); i++) {
            Effort.spendOnRound(i);
            if (!reader.scanStored(index, wanted.get(backward ? wanted.size() - 1 - i : i), backward, visitor)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public long count(Frame frame) {
        TableReader reader = readerFor(frame);
        return ranges.apply(frame).stream()
                .mapToLong(range -> reader.count(index, range))
                .sum();
    }

    private TableReader readerFor(Frame frame) {
        Transaction own = frame.context().session().transaction().open();
        return readsUncommitted
                ? TableReader.uncommitted(database, table, own)
                : TableReader.committed(database, table, own);
    }
}

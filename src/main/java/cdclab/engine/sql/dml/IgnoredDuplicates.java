package cdclab.engine.sql.dml;

import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.storage.catalog.Index;
import cdclab.engine.storage.catalog.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Leaves out of an INSERT the rows whose key an index with IGNORE_DUP_KEY already has. Other statements fail on them. */
final class IgnoredDuplicates {
    private IgnoredDuplicates() {}

    /** Of the new rows in a slot, those that are to be written. Of several with one key, that is the first. */
    static Operator leftOutOf(Operator newRows, int slot, Located<Table> target) {
        List<Index> indexes = target.object().indexes().stream()
                .filter(index -> index.definition().ignoresDuplicates())
                .toList();
        if (indexes.isEmpty()) {
            return newRows;
        }
        return (frame, sink) -> {
            List<Keys> known = indexes.stream()
                    .map(index -> new Keys(frame, target, index))
                    .toList();
            boolean[] ignoresAny = {false};
            boolean tookAll = newRows.run(frame, () -> {
                byte[] row = Objects.requireNonNull(frame.stored(slot)).bytes();
                if (known.stream().anyMatch(keys -> keys.has(row))) {
                    ignoresAny[0] = true;
                    return true;
                }
                known.forEach(keys -> keys.add(row));
                return sink.accept();
            });
            if (ignoresAny[0]) {
                frame.context().print("Duplicate key was ignored.");
            }
            return tookAll;
        };
    }

    /** The keys of one index: those that it holds, and those that the statement is about to add. */
    private static final class Keys {
        private final Table table;
        private final List<Integer> columnIds;
        private final KeyedRows stored;
        private final Set<List<Value>> added = new HashSet<>();

        Keys(Frame frame, Located<Table> target, Index index) {
            table = target.object();
            columnIds = index.definition().keyColumnIds();
            stored = new KeyedRows(frame, target.database(), table, columnIds);
        }

        boolean has(byte[] row) {
            List<Value> key = KeyedRows.keyOf(table, columnIds, row);
            return added.contains(key) || !stored.with(Set.of(key)).isEmpty();
        }

        void add(byte[] row) {
            added.add(KeyedRows.keyOf(table, columnIds, row));
        }
    }
}

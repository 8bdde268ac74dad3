package cdclab.engine.storage;

import cdclab.engine.core.Effort;
import cdclab.engine.core.Slice;
import cdclab.engine.core.SliceArray;
import cdclab.engine.core.Sorting;
import cdclab.engine.storage.row.KeyOrder;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;

/** Stored rows in a list that needs no object for each. Read as a {@link List}, it gives each row on its own. */
public final class RowList extends AbstractList<byte[]> implements RandomAccess {
    private static final SliceArray NONE = new SliceArray(0);

    private SliceArray rows = NONE;
    private int count;

    /** Sorts stably. The rows of a list of this kind are not copied. */
    public static RowList sorted(List<byte[]> rows, KeyOrder order) {
        List<Slice> slices = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            slices.add(rows instanceof RowList list ? list.stored(i) : Slice.of(rows.get(i)));
        }
        Sorting.sort(slices, order::compare);
        RowList sorted = new RowList();
        slices.forEach(sorted::append);
        return sorted;
    }

    public void append(Slice row) {
        if (count == rows.capacity()) {
            rows = rows.copy(count, 2 * count + 1);
        }
        rows.set(count++, row);
    }

    public Slice stored(int index) {
        return rows.get(Objects.checkIndex(index, count));
    }

    @Override
    public byte[] get(int index) {
        return stored(index).bytes();
    }

    @Override
    public int size() {
        return count;
    }

    @Override
    public boolean removeIf(Predicate<? super byte[]> isUnwanted) {
        int before = count;
        count = 0;
        for (int i = 0; i < before; i++) {
            Effort.spendOnRound(i);
            Slice row = rows.get(i);
            if (!isUnwanted.test(row.bytes())) {
                rows.set(count++, row);
            }
        }
        return count < before;
    }

    void replace(int index, Slice row) {
        rows.set(index, row);
    }
}

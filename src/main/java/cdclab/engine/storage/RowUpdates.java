package cdclab.engine.storage;

import cdclab.engine.core.Slice;
import java.util.AbstractList;

/** Rows as their table holds them, each with what is to replace it. */
public final class RowUpdates extends AbstractList<RowChange> {
    private final RowList befores = new RowList();
    private final RowList afters = new RowList();

    public void append(Slice before, Slice after) {
        befores.append(before);
        afters.append(after);
    }

    public RowList befores() {
        return befores;
    }

    public RowList afters() {
        return afters;
    }

    @Override
    public RowChange get(int index) {
        return new RowChange(befores.get(index), afters.get(index));
    }

    @Override
    public int size() {
        return befores.size();
    }
}

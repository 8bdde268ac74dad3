package cdclab.engine.storage.tree;

import cdclab.engine.storage.row.KeyOrder;
import java.util.Arrays;
import java.util.function.Predicate;

/** A page above the leaves. */
final class UpperPage extends Page {
    Page[] children;

    UpperPage(Object owner, int id) {
        super(owner, id, 0);
        children = new Page[0];
    }

    private UpperPage(Object owner, UpperPage original) {
        super(owner, original);
        children = original.children.clone();
    }

    @Override
    UpperPage copyFor(Object newOwner) {
        return new UpperPage(newOwner, this);
    }

    /** The child in which the rows for which {@code isBefore} holds come to an end. */
    int childAtEndOf(Predicate<byte[]> isBefore) {
        return firstNot(1, isBefore) - 1;
    }

    /** Adds an entry without counting its rows, which usually come from a sibling. */
    void insert(int index, byte[] lowestKey, Page child, KeyOrder order) {
        if (count == rows.length) {
            rows = Arrays.copyOf(rows, grownCapacity());
            children = Arrays.copyOf(children, rows.length);
        }
        System.arraycopy(rows, index, rows, index + 1, count - index);
        System.arraycopy(children, index, children, index + 1, count - index);
        rows[index] = lowestKey;
        children[index] = child;
        count++;
        usedBytes += order.upperEntryBytes(lowestKey) + SLOT_BYTES;
    }

    void remove(int index, KeyOrder order) {
        usedBytes -= order.upperEntryBytes(rows[index]) + SLOT_BYTES;
        count--;
        System.arraycopy(rows, index + 1, rows, index, count - index);
        System.arraycopy(children, index + 1, children, index, count - index);
        rows[count] = null;
        children[count] = null;
    }

    void countRows() {
        liveRows = 0;
        ghostRows = 0;
        vacatedPages = 0;
        for (int i = 0; i < count; i++) {
            liveRows += children[i].liveRows;
            ghostRows += children[i].ghostRows;
            vacatedPages += children[i].vacatedPages;
        }
    }
}

package cdclab.engine.storage.tree;

import java.util.function.Predicate;

/** One page of a tree. It may be changed in place only by the tree that owns it; any other tree copies it first. */
abstract sealed class Page permits LeafPage, UpperPage {
    /** What rows and their slots can take of a page's 8,192 bytes. */
    static final int CAPACITY_BYTES = 8096;

    static final int SLOT_BYTES = 2;

    /** The id of a page that takes no room: the root of an empty tree, and what stands above a heap's leaves. */
    static final int UNALLOCATED = 0;

    final Object owner;
    int id;

    /** A leaf's rows, or the lowest key of each child. An upper page ignores its first. */
    byte[][] rows;

    int count;
    int usedBytes;

    /** The rows in and under this page that are not ghosts. */
    long liveRows;

    long ghostRows;

    /** The leaves of a heap, this one or those under it, on which a delete may have left room. */
    int vacatedPages;

    Page(Object owner, int id, int capacity) {
        this.owner = owner;
        this.id = id;
        rows = new byte[capacity][];
    }

    Page(Object owner, Page original) {
        this.owner = owner;
        id = original.id;
        rows = original.rows.clone();
        count = original.count;
        usedBytes = original.usedBytes;
        liveRows = original.liveRows;
        ghostRows = original.ghostRows;
        vacatedPages = original.vacatedPages;
    }

    abstract Page copyFor(Object newOwner);

    /** The first index from {@code from} on whose row {@code isBefore} is false; rows are in key order. */
    final int firstNot(int from, Predicate<byte[]> isBefore) {
        int low = from;
        int high = count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBefore.test(rows[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    final int grownCapacity() {
        return Math.max(8, count * 2);
    }
}

package cdclab.engine.storage.tree;

import cdclab.engine.log.LogRecord;
import cdclab.engine.storage.row.KeyOrder;
import cdclab.engine.storage.row.RowLayout;

/** Changes a tree at one slot at a time: {@link #seek} first, then ask about the slot or write to it. */
@SuppressWarnings("ReferenceEquality") // Owners are only their identity, and the same array is surely the same key.
public final class WriteCursor {
    private final BTree tree;
    private final TreePath path;
    private int slot;
    private boolean found;

    WriteCursor(BTree tree) {
        this.tree = tree;
        path = new TreePath(tree.root, row -> false);
    }

    /** Goes to the row's key, and tells whether a row or a ghost has it. */
    public boolean seek(byte[] row) {
        if (!stepForwardTo(row)) {
            descendTo(row);
        }
        return found;
    }

    public boolean isGhost() {
        return path.leaf.isGhost(slot);
    }

    /** The transaction that last wrote the slot. */
    public int writer() {
        return path.leaf.writerOf(slot);
    }

    public int pageId() {
        return path.leaf.id;
    }

    /** The page and the slot, as a log record holds them. */
    public long rowAddress() {
        return LogRecord.addressOf(path.leaf.id, slot);
    }

    public boolean pageHasGhosts() {
        return path.leaf.ghostRows > 0;
    }

    /** Whether storing the row needs a page that the tree's own extents do not have. */
    public boolean needsExtentFor(byte[] row) {
        boolean needsPage =
                path.leaf.id == Page.UNALLOCATED || path.leaf.usedBytes + growthFor(row) > Page.CAPACITY_BYTES;
        return needsPage && !tree.hasSparePage();
    }

    /** Splits pages until the row fits the slot that was sought. */
    public void makeRoomFor(byte[] row, PageJournal journal) {
        if (path.leaf.id == Page.UNALLOCATED) {
            own();
            new PageSplit(tree, path, journal).allocateFirstPage();
        }
        while (path.leaf.usedBytes + growthFor(row) > Page.CAPACITY_BYTES) {
            own();
            new PageSplit(tree, path, journal).splitLeaf(slot, found, row);
            descendTo(row);
        }
    }

    /** Stores the row in the slot, over the row or ghost that had its key. There must be room. */
    public void put(byte[] row, int transactionId) {
        own();
        LeafPage leaf = path.leaf;
        leaf.usedBytes += growthFor(row);
        tree.liveBytes += wholeSizeOf(row) - (found && !isGhost() ? wholeSizeOf(leaf.rows[slot]) : 0);
        tree.offRowBytes += RowLayout.offRowBytes(row) - (found ? RowLayout.offRowBytes(leaf.rows[slot]) : 0);
        if (!found) {
            leaf.openSlot(slot);
            count(1, 0);
        } else if (isGhost()) {
            count(1, -1);
        }
        leaf.rows[slot] = row;
        leaf.stamps[slot] = transactionId;
        found = true;
    }

    /** Deletes the row, which outside a heap keeps its room until its ghost is removed. */
    public void markGhost(int transactionId) {
        own();
        if (tree.isHeap) {
            path.leaf.usedBytes -= path.leaf.roomOf(slot, tree);
            setVacated(true);
        }
        path.leaf.stamps[slot] = ~transactionId;
        tree.liveBytes -= wholeSizeOf(path.leaf.rows[slot]);
        count(-1, 1);
    }

    TreePath path() {
        return path;
    }

    /** Goes to the first of the heap's vacated pages, of which there must be one. */
    TreePath moveToVacatedPage() {
        path.retrace(tree.root, key -> false);
        if (path.leaf.vacatedPages == 0) {
            path.moveToNeighbour(1, page -> page.vacatedPages > 0);
        }
        slot = 0;
        found = false;
        return path;
    }

    void setVacated(boolean vacated) {
        own();
        int change = (vacated ? 1 : 0) - path.leaf.vacatedPages;
        path.leaf.vacatedPages += change;
        for (int level = 0; level < path.depth; level++) {
            path.uppers[level].vacatedPages += change;
        }
    }

    void descendTo(byte[] row) {
        KeyOrder order = tree.order;
        path.retrace(tree.root, key -> order.compare(key, row) <= 0);
        slot = path.leaf.firstNot(0, stored -> order.compare(stored, row) < 0);
        found = slot < path.leaf.count && order.compare(path.leaf.rows[slot], row) == 0;
    }

    /** Replaces the pages on the path that a copy of the tree can see. */
    void own() {
        Object owner = tree.owner();
        if (path.leaf.owner == owner) {
            return;
        }
        for (int level = 0; level < path.depth; level++) {
            if (path.uppers[level].owner != owner) {
                path.uppers[level] = path.uppers[level].copyFor(owner);
                link(level, path.uppers[level]);
            }
        }
        path.leaf = path.leaf.copyFor(owner);
        link(path.depth, path.leaf);
    }

    void count(long liveRows, long ghostRows) {
        path.leaf.liveRows += liveRows;
        path.leaf.ghostRows += ghostRows;
        for (int level = 0; level < path.depth; level++) {
            path.uppers[level].liveRows += liveRows;
            path.uppers[level].ghostRows += ghostRows;
        }
    }

    /** Tries the slot after the last one used, which is where work in key order goes next. */
    private boolean stepForwardTo(byte[] row) {
        LeafPage leaf = path.leaf;
        int next = slot + 1;
        if (next < leaf.count && leaf.rows[next] == row) {
            slot = next;
            found = true;
            return true;
        }
        if (next > leaf.count || tree.order.compare(leaf.rows[slot], row) >= 0) {
            return false;
        }
        byte[] following = next < leaf.count ? leaf.rows[next] : path.nextLowestKey(path.depth);
        int place = following == null ? 1 : tree.order.compare(following, row);
        if (next == leaf.count && place <= 0) {
            return stepToNextLeaf(row);
        }
        if (place < 0) {
            return false;
        }
        slot = next;
        found = place == 0;
        return true;
    }

    /** If the row is not that leaf's very first, the cursor is lost and must descend. */
    private boolean stepToNextLeaf(byte[] row) {
        slot = 0;
        found = path.moveToNeighbour(1, page -> true) && path.leaf.count > 0 && path.leaf.rows[0] == row;
        return found;
    }

    private int wholeSizeOf(byte[] row) {
        return row.length - tree.layout.hiddenBytes();
    }

    private int growthFor(byte[] row) {
        return tree.layout.sizeOf(row) + Page.SLOT_BYTES - (found ? path.leaf.roomOf(slot, tree) : 0);
    }

    private void link(int level, Page page) {
        if (level == 0) {
            tree.root = page;
        } else {
            path.uppers[level - 1].children[path.turns[level - 1]] = page;
        }
    }
}

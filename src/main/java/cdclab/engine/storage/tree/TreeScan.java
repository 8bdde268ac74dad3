package cdclab.engine.storage.tree;

import cdclab.engine.core.Slice;
import cdclab.engine.storage.row.KeyOrder;

/** Visits the slots of a key range in either direction. The tree must not change meanwhile. */
public final class TreeScan {
    private final KeyOrder order;
    private final KeyRange range;
    private final int direction;
    private final boolean showsGhosts;
    private final TreePath path;
    private int slot;

    /** Whether the range may end on the current leaf, so that each row has to be checked. */
    private boolean mayEnd;

    public TreeScan(BTree tree, KeyRange range, boolean backward, boolean showsGhosts) {
        order = tree.order;
        this.range = range;
        this.showsGhosts = showsGhosts;
        direction = backward ? -1 : 1;
        KeyTest isBefore = backward
                ? (array, at) -> !range.endsBefore(array, at, order)
                : (array, at) -> range.startsAfter(array, at, order);
        path = new TreePath(tree.root, isBefore);
        slot = path.leaf.firstNot(0, isBefore) - (backward ? 0 : 1);
        mayEnd = true;
    }

    /** Moves to the next slot. Once it has answered false it must not be called again. */
    public boolean next() {
        while (true) {
            slot += direction;
            if (slot < 0 || slot >= path.leaf.count) {
                if (!path.moveToNeighbour(
                        direction, page -> page.liveRows > 0 || (showsGhosts && page.ghostRows > 0))) {
                    return false;
                }
                int last = path.leaf.count - 1;
                slot = direction > 0 ? 0 : last;
                mayEnd = isPastRange(last - slot);
            }
            if (mayEnd && isPastRange(slot)) {
                return false;
            }
            if (showsGhosts || !isGhost()) {
                return true;
            }
        }
    }

    public Slice row() {
        return path.leaf.rows.get(slot);
    }

    public boolean isGhost() {
        return path.leaf.isGhost(slot);
    }

    /** The transaction that last wrote the slot. */
    public int writer() {
        return path.leaf.writerOf(slot);
    }

    private boolean isPastRange(int index) {
        byte[] array = path.leaf.rows.arrayOf(index);
        int at = path.leaf.rows.startOf(index);
        return direction > 0 ? range.endsBefore(array, at, order) : range.startsAfter(array, at, order);
    }
}

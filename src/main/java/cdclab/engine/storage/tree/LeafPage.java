package cdclab.engine.storage.tree;

import java.util.Arrays;

/** A page of rows. Each slot is stamped with the transaction that last wrote it, which is all that a row lock is. */
final class LeafPage extends Page {
    /** A transaction id; for a ghost, its complement. */
    int[] stamps;

    int lastInsertedSlot = -1;

    LeafPage(Object owner, int id, int capacity) {
        super(owner, id, capacity);
        stamps = new int[capacity];
    }

    private LeafPage(Object owner, LeafPage original) {
        super(owner, original);
        stamps = original.stamps.clone();
        lastInsertedSlot = original.lastInsertedSlot;
    }

    @Override
    LeafPage copyFor(Object newOwner) {
        return new LeafPage(newOwner, this);
    }

    boolean isGhost(int slot) {
        return stamps[slot] < 0;
    }

    int writerOf(int slot) {
        return isGhost(slot) ? ~stamps[slot] : stamps[slot];
    }

    /** A heap's deleted row takes no room; it stays only to carry its lock. */
    int roomOf(int slot, BTree tree) {
        return tree.isHeap && isGhost(slot) ? 0 : tree.layout.sizeOf(rows.get(slot)) + SLOT_BYTES;
    }

    /** Makes an empty slot, for the caller to fill and count. */
    void openSlot(int slot) {
        if (openPlace(slot)) {
            stamps = Arrays.copyOf(stamps, rows.capacity());
        }
        if (slot < count) {
            System.arraycopy(stamps, slot, stamps, slot + 1, count - slot);
        }
        count++;
        lastInsertedSlot = slot;
    }

    /** Forgets the slots from {@code newCount} on, and counts the rest afresh. */
    void cutTo(int newCount, BTree tree) {
        rows.clear(newCount, rows.capacity());
        count = newCount;
        usedBytes = 0;
        ghostRows = 0;
        for (int slot = 0; slot < count; slot++) {
            usedBytes += roomOf(slot, tree);
            ghostRows += isGhost(slot) ? 1 : 0;
        }
        liveRows = count - ghostRows;
    }
}

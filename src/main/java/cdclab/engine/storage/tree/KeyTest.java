package cdclab.engine.storage.tree;

/** A question about the key of the row that starts somewhere in an array. */
@FunctionalInterface
interface KeyTest {
    boolean holdsFor(byte[] array, int start);
}

package cdclab.engine.storage;

/** A row as its table holds it, and what is to replace it, each on its own. */
public final class RowChange {
    private final byte[] before;
    private final byte[] after;

    public RowChange(byte[] before, byte[] after) {
        this.before = before;
        this.after = after;
    }

    public byte[] before() {
        return before;
    }

    public byte[] after() {
        return after;
    }
}

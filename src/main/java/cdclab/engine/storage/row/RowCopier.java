package cdclab.engine.storage.row;

/** Makes rows of one layout from rows of another, matching their fields by column id. */
public final class RowCopier {
    private final RowBuilder builder;
    private final Field[] targets;
    private final Field[] sources;

    /** Every field of {@code to} must be in {@code from}, with the same type. */
    public RowCopier(RowLayout from, RowLayout to) {
        builder = new RowBuilder(to);
        targets = to.fields().toArray(new Field[0]);
        sources = new Field[targets.length];
        for (int i = 0; i < targets.length; i++) {
            sources[i] = from.field(targets[i].columnId());
        }
    }

    public byte[] copy(byte[] row) {
        for (int i = 0; i < targets.length; i++) {
            builder.copy(targets[i], sources[i], row);
        }
        return builder.build();
    }
}

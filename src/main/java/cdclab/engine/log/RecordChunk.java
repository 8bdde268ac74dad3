package cdclab.engine.log;

/** A fixed run of records as parallel arrays, so that a record costs no object of its own. */
final class RecordChunk {
    static final int SHIFT = 11;
    static final int CAPACITY = 1 << SHIFT;

    final RecordHeader[] headers;
    final long[] lsns;

    /** How many records back the previous one of the transaction lies; zero if there is none. */
    final int[] stepsBack;

    final int[] lengths;
    final int[] reserves;
    final long[] rowAddresses;
    final byte[][] befores;
    final byte[][] afters;

    RecordChunk() {
        headers = new RecordHeader[CAPACITY];
        lsns = new long[CAPACITY];
        stepsBack = new int[CAPACITY];
        lengths = new int[CAPACITY];
        reserves = new int[CAPACITY];
        rowAddresses = new long[CAPACITY];
        befores = new byte[CAPACITY][];
        afters = new byte[CAPACITY][];
    }

    RecordChunk(RecordChunk original) {
        headers = original.headers.clone();
        lsns = original.lsns.clone();
        stepsBack = original.stepsBack.clone();
        lengths = original.lengths.clone();
        reserves = original.reserves.clone();
        rowAddresses = original.rowAddresses.clone();
        befores = original.befores.clone();
        afters = original.afters.clone();
    }

    static int offsetOf(long position) {
        return (int) position & (CAPACITY - 1);
    }
}

package cdclab.engine.log;

import org.jspecify.annotations.Nullable;

/** A view of one stored record. */
public final class LogRecord {
    private final RecordChunk chunk;
    private final long position;
    private final int offset;

    LogRecord(RecordChunk chunk, long position) {
        this.chunk = chunk;
        this.position = position;
        offset = RecordChunk.offsetOf(position);
    }

    public static long addressOf(int page, int slot) {
        return page | ((long) slot << Integer.SIZE);
    }

    /** The record's number among all that its database ever logged. */
    public long position() {
        return position;
    }

    public Lsn lsn() {
        return Lsn.unpack(chunk.lsns[offset]);
    }

    public RecordHeader header() {
        return chunk.headers[offset];
    }

    public LogOperation operation() {
        return header().operation();
    }

    public int transactionId() {
        return header().transactionId();
    }

    public RecordRole role() {
        return header().role();
    }

    public LogSubject subject() {
        return header().subject();
    }

    public int length() {
        return chunk.lengths[offset];
    }

    /** The log set aside to undo this record; a compensation gives some back, and so is negative. */
    public int reserve() {
        return chunk.reserves[offset];
    }

    /** The record that rollback visits next, or {@link TransactionLog#NONE}. */
    public long previousPosition() {
        int steps = chunk.stepsBack[offset];
        return steps == 0 ? TransactionLog.NONE : position - steps;
    }

    /** The data page acted on, or zero. */
    public int page() {
        return (int) chunk.rowAddresses[offset];
    }

    /** A changed row's place on its page, from 0. */
    public int slot() {
        return (int) (chunk.rowAddresses[offset] >>> Integer.SIZE);
    }

    /** The whole row before the change, though {@link #length()} may count only a part of it. */
    public byte @Nullable [] before() {
        return chunk.befores[offset];
    }

    public byte @Nullable [] after() {
        return chunk.afters[offset];
    }
}

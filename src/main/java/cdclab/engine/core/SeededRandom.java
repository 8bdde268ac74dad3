package cdclab.engine.core;

import java.util.UUID;

/** A SplitMix64 stream. Unlike the JDK's generators it shows its state, which a snapshot has to keep. */
public final class SeededRandom {
    private long state;

    public SeededRandom(long seed) {
        state = seed;
    }

    public SeededRandom copy() {
        return new SeededRandom(state);
    }

    public void reseed(long seed) {
        state = seed;
    }

    public long nextLong() {
        state += 0x9E3779B97F4A7C15L;
        long mixed = (state ^ (state >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    public double nextDouble() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    /** A version 4 identifier. */
    public Value nextGuid() {
        return new Value.Guid(new UUID((nextLong() & ~0xF000L) | 0x4000L, (nextLong() >>> 2) | Long.MIN_VALUE));
    }
}

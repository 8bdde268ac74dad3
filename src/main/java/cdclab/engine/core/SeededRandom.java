package cdclab.engine.core;

import java.util.UUID;

/** A SplitMix64 stream. Unlike the JDK's generators it shows its state, which a snapshot has to keep. */
public final class SeededRandom {
    private static final long FIRST_MODULUS = 2_147_483_563;
    private static final long SECOND_MODULUS = 2_147_483_399;

    private long state;

    // RAND is L'Ecuyer's pair of generators, as in SQL Server. The first is zero until it is seeded.
    private long firstRand;
    private long secondRand;
    private long sequentialGuids;

    public SeededRandom(long seed) {
        state = seed;
    }

    public SeededRandom copy() {
        SeededRandom copy = new SeededRandom(state);
        copy.firstRand = firstRand;
        copy.secondRand = secondRand;
        copy.sequentialGuids = sequentialGuids;
        return copy;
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

    public void seedRand(long seed) {
        long usable = Math.abs(seed);
        firstRand = usable == 0 || usable >= FIRST_MODULUS ? 12_345 : usable;
        secondRand = 67_890;
    }

    public double nextRand() {
        if (firstRand == 0) {
            seedRand(Math.floorMod(nextLong(), FIRST_MODULUS));
        }
        firstRand = firstRand * 40_014 % FIRST_MODULUS;
        secondRand = secondRand * 40_692 % SECOND_MODULUS;
        long difference = firstRand - secondRand;
        return (difference < 1 ? difference + FIRST_MODULUS - 1 : difference) * 4.656613e-10;
    }

    /** An identifier that sorts after every earlier one of its kind. */
    public Value nextSequentialGuid() {
        return new Value.Guid(
                new UUID(Long.reverseBytes(0x11EF_6B3E_4C1D_2A00L + sequentialGuids++), 0x8C5A_0242_AC11_0002L));
    }

    /** A version 4 identifier. */
    public Value nextGuid() {
        return new Value.Guid(new UUID((nextLong() & ~0xF000L) | 0x4000L, (nextLong() >>> 2) | Long.MIN_VALUE));
    }
}

package cdclab.engine.storage.tree;

/** The pages of an index, as {@code sys.dm_db_partition_stats} counts them. */
public record PageCounts(long leaf, long inRowUsed, long inRowReserved, long largeUsed, long largeReserved) {
    public static final int PAGE_BYTES = 8192;
    public static final PageCounts NONE = new PageCounts(0, 0, 0, 0, 0);

    public long used() {
        return inRowUsed + largeUsed;
    }

    public long reserved() {
        return inRowReserved + largeReserved;
    }

    public PageCounts plus(PageCounts other) {
        return new PageCounts(
                leaf + other.leaf,
                inRowUsed + other.inRowUsed,
                inRowReserved + other.inRowReserved,
                largeUsed + other.largeUsed,
                largeReserved + other.largeReserved);
    }
}

package cdclab.engine.log;

/** The lengths of log records: a fixed part, a table of element lengths, and the elements, each padded to four bytes. */
public final class RecordSizes {
    public static final int ROW_FIXED_PART = 62;
    public static final int BTREE_ROW_LOCKS = 26;
    public static final int HEAP_ROW_LOCKS = 20;
    public static final int TABLE_LOCK = 12;

    public static final int END_OF_TRANSACTION = 84;
    public static final int GHOST_BIT = 56;
    public static final int EXPUNGE = 64;
    public static final int BEGIN_CHECKPOINT = 96;
    public static final int END_CHECKPOINT = 136;

    /** Each record also takes an entry in its block's slot array. */
    public static final int SLOT = 2;

    private static final int SID_OF_SA = 1;

    private RecordSizes() {}

    public static int pad4(int length) {
        return (length + 3) & ~3;
    }

    /** The fixed part of a row record with its table of element lengths. */
    public static int rowHeader(int elements) {
        return pad4(ROW_FIXED_PART + 2 + 2 * elements);
    }

    public static int insert(int rowBytes, int lockBytes) {
        return rowHeader(3) + pad4(rowBytes) + pad4(lockBytes);
    }

    public static int delete(int rowBytes, int lockBytes) {
        return rowHeader(2) + pad4(rowBytes) + pad4(lockBytes);
    }

    /** The compensation of an insert holds no row. */
    public static int undoInsert() {
        return rowHeader(3);
    }

    /**
     * One fragment makes a LOP_MODIFY_ROW, several a LOP_MODIFY_COLUMNS.
     *
     * @param paddedImageBytes the sum of the fragments' before and after bytes, each padded
     */
    public static int modify(int fragments, int paddedImageBytes, int keyBytes, int lockBytes) {
        int header = fragments == 1 ? rowHeader(6) : rowHeader(4 + 2 * fragments) + 4 * fragments + pad4(2 * fragments);
        return header + paddedImageBytes + pad4(keyBytes) + pad4(lockBytes);
    }

    public static int begin(String transactionName) {
        return END_OF_TRANSACTION + pad4(2 * transactionName.length()) + pad4(SID_OF_SA);
    }

    public static int savepoint(String name) {
        return 40 + pad4(2 * name.length());
    }

    public static int checkpointList(int openTransactions) {
        return 28 + 40 * openTransactions;
    }
}

package cdclab.engine.storage.row;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The parts that every row has: two status bytes, the end of the fixed part, the fixed columns, a column count with a
 * null bitmap and, if any variable column is stored, their count, their end offsets and their data. Values kept off the
 * row follow it in the same array.
 */
final class RowFormat {
    static final int HEADER_BYTES = 4;
    static final int LARGEST_BYTES = 8060;
    static final int POINTER_BYTES = 24;

    static final byte FIXED_ONLY = 0x10;
    static final byte WITH_VARIABLE_PART = 0x30;
    static final byte INDEX_RECORD = 0x06;

    /** Set in a variable column's end offset when it holds a pointer. */
    static final int POINTER_FLAG = 0x8000;

    private static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);

    private RowFormat() {}

    static int readShort(byte[] row, int offset) {
        return (char) SHORTS.get(row, offset);
    }

    static void writeShort(byte[] row, int offset, int number) {
        SHORTS.set(row, offset, (char) number);
    }

    static int bitmapBytes(int columns) {
        return (columns + 7) >> 3;
    }

    static int fixedEnd(byte[] row) {
        return readShort(row, 2);
    }

    /** Where the null bitmap ends and the count of variable columns, if any, begins. */
    static int variableStart(byte[] row) {
        int fixedEnd = fixedEnd(row);
        return fixedEnd + 2 + bitmapBytes(readShort(row, fixedEnd));
    }

    static int variableCount(byte[] row) {
        return row[0] == FIXED_ONLY ? 0 : readShort(row, variableStart(row));
    }

    /** Where the in-row data of a stored variable column ends; for index -1, where that of the first begins. */
    static int variableEnd(byte[] row, int index) {
        int start = variableStart(row);
        return index < 0
                ? start + 2 + 2 * readShort(row, start)
                : readShort(row, start + 2 + 2 * index) & ~POINTER_FLAG;
    }

    static boolean isPointer(byte[] row, int index) {
        return hasOffRowPart(row) && (readShort(row, variableStart(row) + 2 + 2 * index) & POINTER_FLAG) != 0;
    }

    static boolean hasOffRowPart(byte[] row) {
        return row[1] != 0;
    }

    static int inRowLength(byte[] row) {
        return hasOffRowPart(row) ? variableEnd(row, variableCount(row) - 1) : row.length;
    }
}

package cdclab.engine.storage.row;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.core.ValueBytes;
import java.util.Arrays;

/**
 * Where one column lies in the rows of a {@link RowLayout}.
 *
 * @param place a fixed column's offset, or a variable column's number
 * @param length a fixed column's bytes; zero for a variable one
 * @param bitMask which bit of its byte a bit column takes; zero for any other
 * @param nullBit its bit in the null bitmap, or {@link #NEVER_NULL}
 */
public record Field(int columnId, SqlType type, boolean nullable, int place, int length, int bitMask, int nullBit) {
    /** The column id of what tells equal keys apart: a heap's row id, or a uniquifier. */
    public static final int LOCATOR = 0;

    static final int NEVER_NULL = -1;

    public boolean isVariable() {
        return length == 0;
    }

    /** A row written before the column was added has no bit for it, and reads NULL. */
    public boolean isNull(byte[] row) {
        if (nullBit == NEVER_NULL) {
            return false;
        }
        int fixedEnd = RowFormat.fixedEnd(row);
        return nullBit >= RowFormat.readShort(row, fixedEnd)
                || (row[fixedEnd + 2 + (nullBit >> 3)] & (1 << (nullBit & 7))) != 0;
    }

    public Value read(byte[] row) {
        if (isNull(row)) {
            return Value.NULL;
        }
        return bitMask != 0 ? Value.of(readBit(row)) : ValueBytes.read(row, offsetIn(row), lengthIn(row), type);
    }

    /** Whether two rows store the same bytes here. Unlike SQL's equality, this tells 'a' from 'A'. */
    public boolean isSameIn(byte[] first, byte[] second) {
        boolean firstIsNull = isNull(first);
        if (firstIsNull || isNull(second)) {
            return firstIsNull && isNull(second);
        }
        if (bitMask != 0) {
            return readBit(first) == readBit(second);
        }
        int from = offsetIn(first);
        int to = offsetIn(second);
        return Arrays.equals(first, from, from + lengthIn(first), second, to, to + lengthIn(second));
    }

    /** A copy of the row with another value in this fixed field, which is never NULL. */
    public byte[] replacedIn(byte[] row, Value value) {
        byte[] changed = row.clone();
        ValueBytes.writeFixed(value, type, changed, place);
        return changed;
    }

    boolean readBit(byte[] row) {
        return (row[place] & bitMask) != 0;
    }

    int offsetIn(byte[] row) {
        if (!isVariable()) {
            return place;
        }
        if (place >= RowFormat.variableCount(row)) {
            return 0;
        }
        int start = RowFormat.variableEnd(row, place - 1);
        return RowFormat.isPointer(row, place) ? (int) ValueBytes.readInteger(row, start, Integer.BYTES) : start;
    }

    /** The bytes of a value that is not NULL. */
    public int lengthIn(byte[] row) {
        if (!isVariable()) {
            return length;
        }
        if (place >= RowFormat.variableCount(row)) {
            return 0;
        }
        int start = RowFormat.variableEnd(row, place - 1);
        return RowFormat.isPointer(row, place)
                ? (int) ValueBytes.readInteger(row, start + Integer.BYTES, Integer.BYTES)
                : RowFormat.variableEnd(row, place) - start;
    }
}

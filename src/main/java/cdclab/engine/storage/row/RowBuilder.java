package cdclab.engine.storage.row;

import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.core.ValueBytes;
import java.util.Arrays;
import java.util.Comparator;

/** Makes the rows of one layout. Columns start NULL and keep their value from one row to the next. */
public final class RowBuilder {
    private static final SqlError ROW_TOO_LARGE = SqlError.ofStatement(
            511, "Cannot create a row of size %s which is greater than the allowable maximum row size of 8060.");

    private final RowLayout layout;
    private final int bitmapOffset;

    /** The row up to the end of its null bitmap. */
    private final byte[] head;

    private final Span[] variables;

    /** Where a variable column's bytes lie until they are copied into a row. */
    private static final class Span {
        private final Field field;
        private final boolean alwaysOffRow;
        private byte[] source = new byte[0];
        private int offset;
        private int length;
        private boolean offRow;

        Span(Field field) {
            this.field = field;
            alwaysOffRow = field.type().kind().isLegacyLarge();
        }

        void point(byte[] array, int from, int bytes) {
            source = array;
            offset = from;
            length = bytes;
        }
    }

    public RowBuilder(RowLayout layout) {
        this.layout = layout;
        bitmapOffset = layout.fixedEnd() + 2;
        head = new byte[bitmapOffset + RowFormat.bitmapBytes(layout.columnCount())];
        RowFormat.writeShort(head, 2, layout.fixedEnd());
        RowFormat.writeShort(head, layout.fixedEnd(), layout.columnCount());
        variables = new Span[layout.variableCount()];
        for (Field field : layout.fields()) {
            if (field.isVariable()) {
                variables[field.place()] = new Span(field);
            }
            setNull(field);
        }
    }

    /** Sets a value that already has the field's type. */
    public RowBuilder set(Field field, Value value) {
        if (value.isNull()) {
            return setNull(field);
        }
        if (field.isVariable()) {
            byte[] bytes = ValueBytes.of(value, field.type());
            variables[field.place()].point(bytes, 0, bytes.length);
        } else if (field.bitMask() != 0) {
            setBits(field.place(), field.bitMask(), value.isTrue());
        } else {
            ValueBytes.writeFixed(value, field.type(), head, field.place());
        }
        return markNull(field, false);
    }

    /** Copies a column of the same type from a row of any layout, without decoding it. */
    public RowBuilder copy(Field target, Field source, byte[] row) {
        if (source.isNull(row)) {
            return setNull(target);
        }
        if (target.isVariable()) {
            variables[target.place()].point(row, source.offsetIn(row), source.lengthIn(row));
        } else if (target.bitMask() != 0) {
            setBits(target.place(), target.bitMask(), source.readBit(row));
        } else {
            System.arraycopy(row, source.place(), head, target.place(), target.length());
        }
        return markNull(target, false);
    }

    /** Takes every column from a row of this layout. */
    public RowBuilder load(byte[] row) {
        if (RowFormat.fixedEnd(row) == layout.fixedEnd()
                && RowFormat.readShort(row, layout.fixedEnd()) == layout.columnCount()) {
            // No column was added since the row was written.
            System.arraycopy(row, 0, head, 0, head.length);
            for (Span span : variables) {
                span.point(row, span.field.offsetIn(row), span.field.lengthIn(row));
            }
            return this;
        }
        for (Field field : layout.fields()) {
            copy(field, field, row);
        }
        return this;
    }

    public RowBuilder setNull(Field field) {
        if (field.isVariable()) {
            variables[field.place()].length = 0;
        } else if (field.bitMask() != 0) {
            setBits(field.place(), field.bitMask(), false);
        } else {
            Arrays.fill(head, field.place(), field.place() + field.length(), (byte) 0);
        }
        return markNull(field, true);
    }

    public byte[] build() {
        int stored = variables.length;
        while (stored > 0 && variables[stored - 1].length == 0) {
            stored--;
        }
        int dataStart = head.length + (stored == 0 ? 0 : 2 + 2 * stored);
        int inRow = dataStart;
        int offRow = 0;
        for (int i = 0; i < stored; i++) {
            Span span = variables[i];
            span.offRow = span.length > SqlType.MAX_BOUNDED_BYTES || (span.length > 0 && span.alwaysOffRow);
            inRow += span.offRow ? RowFormat.POINTER_BYTES : span.length;
            offRow += span.offRow ? span.length : 0;
        }
        while (inRow - layout.hiddenBytes() > RowFormat.LARGEST_BYTES) {
            int moved = moveLongestOffRow(stored, inRow);
            inRow += RowFormat.POINTER_BYTES - moved;
            offRow += moved;
        }
        byte[] row = Arrays.copyOf(head, inRow + offRow);
        row[0] = stored == 0 ? RowFormat.FIXED_ONLY : RowFormat.WITH_VARIABLE_PART;
        row[1] = (byte) (offRow == 0 ? 0 : 1);
        if (stored > 0) {
            writeVariables(row, stored, dataStart, inRow);
        }
        return row;
    }

    private void writeVariables(byte[] row, int stored, int dataStart, int offRowStart) {
        RowFormat.writeShort(row, head.length, stored);
        int end = dataStart;
        int offRowEnd = offRowStart;
        for (int i = 0; i < stored; i++) {
            Span span = variables[i];
            System.arraycopy(span.source, span.offset, row, span.offRow ? offRowEnd : end, span.length);
            if (span.offRow) {
                ValueBytes.writeLong(offRowEnd | ((long) span.length << Integer.SIZE), row, end, Long.BYTES);
                offRowEnd += span.length;
            }
            end += span.offRow ? RowFormat.POINTER_BYTES : span.length;
            RowFormat.writeShort(row, head.length + 2 + 2 * i, span.offRow ? end | RowFormat.POINTER_FLAG : end);
        }
    }

    private int moveLongestOffRow(int stored, int inRowBytes) {
        Span longest = Arrays.stream(variables, 0, stored)
                .filter(span -> !span.offRow && span.length > RowFormat.POINTER_BYTES)
                .max(Comparator.comparingInt(span -> span.length))
                .orElseThrow(() -> ROW_TOO_LARGE.raise(inRowBytes - layout.hiddenBytes()));
        longest.offRow = true;
        return longest.length;
    }

    private RowBuilder markNull(Field field, boolean isNull) {
        if (field.nullBit() != Field.NEVER_NULL) {
            setBits(bitmapOffset + (field.nullBit() >> 3), 1 << (field.nullBit() & 7), isNull);
        }
        return this;
    }

    private void setBits(int offset, int mask, boolean on) {
        head[offset] = (byte) (on ? head[offset] | mask : head[offset] & ~mask);
    }
}

package cdclab.engine.storage.row;

import cdclab.engine.core.TypeKind;
import cdclab.engine.core.Value;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.List;

/** The order of the rows in one index. It compares rows as they are stored. */
public final class KeyOrder implements Comparator<byte[]> {
    private static final int CHILD_POINTER_BYTES = 6;
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final List<Part> parts;
    private final Stored[] stored;

    /** One column of a key. */
    public record Part(Field field, boolean descending) {}

    public KeyOrder(List<Part> parts) {
        this.parts = List.copyOf(parts);
        stored = parts.stream().map(Stored::of).toArray(Stored[]::new);
    }

    public List<Part> parts() {
        return parts;
    }

    @Override
    public int compare(byte[] left, byte[] right) {
        for (Stored part : stored) {
            int order = part.compare(left, right);
            if (order != 0) {
                return part.descending ? -order : order;
            }
        }
        return 0;
    }

    /** Where a row stands against the leading values of a key. */
    public int compareToPrefix(byte[] row, List<Value> prefix) {
        for (int i = 0; i < prefix.size(); i++) {
            Part part = parts.get(i);
            int order = part.field().read(row).compareTo(prefix.get(i));
            if (order != 0) {
                return part.descending() ? -order : order;
            }
        }
        return 0;
    }

    /** The row's key as an index record, which is how an update's log record names the row. */
    public int keyRecordBytes(byte[] row) {
        return keyBytes(row, true);
    }

    /** The entry for this key on a page above the leaves. */
    public int upperEntryBytes(byte[] row) {
        return keyBytes(row, false) + CHILD_POINTER_BYTES;
    }

    private int keyBytes(byte[] row, boolean alwaysHasBitmap) {
        int bytes = 1;
        int variables = 0;
        boolean hasBitmap = alwaysHasBitmap;
        for (Part part : parts) {
            Field field = part.field();
            int length = field.lengthIn(row);
            bytes += length;
            variables += field.isVariable() && length > 0 ? 1 : 0;
            hasBitmap |= field.nullable();
        }
        return bytes
                + (hasBitmap ? 2 + RowFormat.bitmapBytes(parts.size()) : 0)
                + (variables == 0 ? 0 : 2 + 2 * variables);
    }

    /** A part, with its kind at hand. The commonest kinds of key are compared where they lie, without being decoded. */
    private record Stored(Field field, boolean descending, TypeKind kind) {
        static Stored of(Part part) {
            return new Stored(
                    part.field(), part.descending(), part.field().type().kind());
        }

        int compare(byte[] left, byte[] right) {
            if (field.nullable() && (field.isNull(left) || field.isNull(right))) {
                return Boolean.compare(field.isNull(right), field.isNull(left));
            }
            int from = field.place();
            if (kind == TypeKind.INT) {
                return Integer.compare((int) INTS.get(left, from), (int) INTS.get(right, from));
            }
            if (kind == TypeKind.BIGINT) {
                return Long.compare((long) LONGS.get(left, from), (long) LONGS.get(right, from));
            }
            return kind == TypeKind.BINARY
                    ? compareBytes(left, right, from, from + field.length())
                    : field.read(left).compareTo(field.read(right));
        }

        /** For keys as short as an LSN, {@code Arrays.compareUnsigned} spends more on its checks than on comparing. */
        private static int compareBytes(byte[] left, byte[] right, int from, int to) {
            int at = from;
            while (at + Long.BYTES <= to && (long) LONGS.get(left, at) == (long) LONGS.get(right, at)) {
                at += Long.BYTES;
            }
            while (at < to && left[at] == right[at]) {
                at++;
            }
            return at == to ? 0 : Byte.compareUnsigned(left[at], right[at]);
        }
    }
}

package cdclab.engine.core;

import java.util.Arrays;

/** An array of slices that needs no object for each. */
public final class SliceArray {
    private final byte[][] arrays;
    /** A start and a length, 16 bits each, which shared arrays never pass; zero for a whole array. */
    private final int[] spans;

    public SliceArray(int capacity) {
        arrays = new byte[capacity][];
        spans = new int[capacity];
    }

    /** A new array that starts with the first {@code count} of these slices. */
    public SliceArray copy(int count, int capacity) {
        SliceArray copy = new SliceArray(capacity);
        copyTo(0, copy, 0, count);
        return copy;
    }

    public int capacity() {
        return spans.length;
    }

    public boolean isSet(int index) {
        return arrays[index] != null;
    }

    public Slice get(int index) {
        byte[] array = arrays[index];
        int span = spans[index];
        return new Slice(array, span >>> Character.SIZE, span == 0 ? array.length : (char) span);
    }

    public byte[] arrayOf(int index) {
        return arrays[index];
    }

    public int startOf(int index) {
        return spans[index] >>> Character.SIZE;
    }

    public void set(int index, Slice slice) {
        arrays[index] = slice.array();
        spans[index] = slice.isWhole() ? 0 : (slice.start() << Character.SIZE) | slice.length();
    }

    public void copyTo(int from, SliceArray target, int to, int count) {
        System.arraycopy(arrays, from, target.arrays, to, count);
        System.arraycopy(spans, from, target.spans, to, count);
    }

    public void clear(int from, int to) {
        Arrays.fill(arrays, from, to, null);
    }
}

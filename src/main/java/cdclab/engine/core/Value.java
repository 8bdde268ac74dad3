package cdclab.engine.core;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A SQL value, one class per {@link TypeFamily}. Order and equality are SQL Server's within a family (case and trailing
 * spaces do not count, NULL sorts first), so values serve directly as sort and hash keys. Only the binder knows a value's
 * exact type, and it converts operands to one family before they meet.
 */
public sealed interface Value extends Comparable<Value> {
    Value NULL = new Null();

    static Value of(long number) {
        return new Int(number);
    }

    static Value of(boolean bit) {
        return new Int(bit ? 1 : 0);
    }

    static Value of(double number) {
        return new Real(number);
    }

    static Value of(BigDecimal number) {
        return new Decimal(number);
    }

    static Value of(@Nullable String text) {
        return text == null ? NULL : new Text(text);
    }

    /** Takes the array over: the caller must not change it afterwards. */
    static Value of(byte[] bytes) {
        return new Bytes(bytes);
    }

    static Value moment(long ticks) {
        return new Moment(ticks, 0);
    }

    default boolean isNull() {
        return this instanceof Null;
    }

    default boolean isTrue() {
        return this instanceof Int number && number.value != 0;
    }

    default long asLong() {
        return ((Int) this).value;
    }

    default int asInt() {
        return (int) asLong();
    }

    default BigDecimal asDecimal() {
        return this instanceof Int number ? BigDecimal.valueOf(number.value) : ((Decimal) this).value;
    }

    default double asDouble() {
        return this instanceof Real number ? number.value : asDecimal().doubleValue();
    }

    default String asText() {
        return ((Text) this).value;
    }

    default @Nullable String asTextOrNull() {
        return isNull() ? null : asText();
    }

    default byte[] asBytes() {
        return ((Bytes) this).value;
    }

    default Moment asMoment() {
        return (Moment) this;
    }

    /** SQL's NULL. */
    final class Null implements Value {
        private Null() {}

        @Override
        public String toString() {
            return "NULL";
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Null;
        }

        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull() ? 0 : -1;
        }
    }

    /** Any integer type, or a bit. */
    record Int(long value) implements Value {
        @Override
        public int compareTo(Value other) {
            return other.isNull() ? 1 : Long.compare(value, other.asLong());
        }
    }

    /** A decimal or money value. */
    record Decimal(BigDecimal value) implements Value {
        @Override
        public int compareTo(Value other) {
            return other.isNull() ? 1 : value.compareTo(other.asDecimal());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Decimal decimal && compareTo(decimal) == 0;
        }

        @Override
        public int hashCode() {
            return value.stripTrailingZeros().hashCode();
        }
    }

    /** A float or real value. */
    record Real(double value) implements Value {
        public Real {
            // SQL has no negative zero, and adding zero removes it.
            value += 0.0;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull() ? 1 : Double.compare(value, other.asDouble());
        }
    }

    /** A string of any character type. */
    record Text(String value) implements Value {
        @Override
        public int compareTo(Value other) {
            return other.isNull() ? 1 : Collation.compare(value, other.asText());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Text text && Collation.same(value, text.value);
        }

        @Override
        public int hashCode() {
            return Collation.hash(value);
        }
    }

    /** A binary string. Trailing zero bytes do not count in comparisons. */
    final class Bytes implements Value {
        private final byte[] value;

        private Bytes(byte[] value) {
            this.value = value;
        }

        private static int significantLength(byte[] bytes) {
            int length = bytes.length;
            while (length > 0 && bytes[length - 1] == 0) {
                length--;
            }
            return length;
        }

        @Override
        public int compareTo(Value other) {
            if (other.isNull()) {
                return 1;
            }
            byte[] theirs = other.asBytes();
            return Arrays.compareUnsigned(value, 0, significantLength(value), theirs, 0, significantLength(theirs));
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Bytes bytes && compareTo(bytes) == 0;
        }

        @Override
        public int hashCode() {
            return ByteBuffer.wrap(value, 0, significantLength(value)).hashCode();
        }

        @Override
        public String toString() {
            return "0x" + HexFormat.of().withUpperCase().formatHex(value);
        }
    }

    /**
     * A date, a time or both.
     *
     * @param ticks the local time in {@link Ticks}; a time of day lies on the first day
     * @param offsetMinutes how far local time is ahead of UTC; zero except in a datetimeoffset
     */
    record Moment(long ticks, int offsetMinutes) implements Value {
        public long utcTicks() {
            return ticks - offsetMinutes * Ticks.PER_MINUTE;
        }

        @Override
        public int compareTo(Value other) {
            return other.isNull()
                    ? 1
                    : Long.compare(utcTicks(), other.asMoment().utcTicks());
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Moment moment && compareTo(moment) == 0;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(utcTicks());
        }
    }

    /** A uniqueidentifier. SQL Server sorts them by their last group first. */
    record Guid(UUID value) implements Value {
        @Override
        public int compareTo(Value other) {
            if (!(other instanceof Guid guid)) {
                return 1;
            }
            int order = Long.compareUnsigned(leadingSortKey(), guid.leadingSortKey());
            return order != 0 ? order : Long.compareUnsigned(trailingSortKey(), guid.trailingSortKey());
        }

        private long leadingSortKey() {
            return Long.rotateLeft(value.getLeastSignificantBits(), 16);
        }

        private long trailingSortKey() {
            return Long.reverseBytes(value.getMostSignificantBits());
        }
    }
}

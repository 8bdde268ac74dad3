package cdclab.engine.storage.security;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How a security identifier is shown. */
public final class Sids {
    public static final SqlType TYPE = SqlType.varbinary(85);

    private static final int LAST_BUILT_IN = 10;

    private Sids() {}

    /** One byte for a built-in principal, as sa's 0x01, and otherwise sixteen. */
    public static Value of(int sid) {
        if (sid <= LAST_BUILT_IN) {
            return Value.of(new byte[] {(byte) sid});
        }
        UUID hash = UUID.nameUUIDFromBytes(
                ByteBuffer.allocate(Integer.BYTES).putInt(sid).array());
        return Value.of(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(hash.getMostSignificantBits())
                .putLong(hash.getLeastSignificantBits())
                .array());
    }

    /** What stands for the login of a user who has none. */
    static String text(int sid) {
        ByteBuffer bytes = ByteBuffer.wrap(Arrays.copyOf(of(sid).asBytes(), 2 * Long.BYTES));
        return IntStream.range(0, 4)
                .mapToObj(part -> Integer.toUnsignedString(bytes.getInt(part * Integer.BYTES)))
                .collect(Collectors.joining("-", "S-1-9-3-", ""));
    }
}

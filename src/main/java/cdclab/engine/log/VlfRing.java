package cdclab.engine.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The VLFs of a log file in physical order, and which one is being written. Immutable.
 *
 * @param activeBytesBehind the full size of the active VLFs other than the current one
 */
public record VlfRing(List<Vlf> vlfs, int currentIndex, long activeBytesBehind) {
    /** A new database continues the numbering of {@code model}. */
    private static final int FIRST_SEQUENCE = 0x27;

    private static final int FEWEST_VLFS = 2;

    static VlfRing of(List<Vlf> unused) {
        List<Vlf> vlfs = new ArrayList<>(unused);
        vlfs.set(0, vlfs.get(0).activated(FIRST_SEQUENCE, 0));
        return new VlfRing(List.copyOf(vlfs), 0, 0);
    }

    public Vlf current() {
        return vlfs.get(currentIndex);
    }

    public long fileBytes() {
        return vlfs.get(vlfs.size() - 1).endBytes();
    }

    /** The active VLFs in logical order, oldest first. */
    public List<Vlf> active() {
        return vlfs.stream()
                .filter(Vlf::isActive)
                .sorted(Comparator.comparingInt(Vlf::sequence))
                .toList();
    }

    /** The VLF to write next: the reusable one with the lowest sequence number. */
    OptionalInt nextIndex() {
        int best = -1;
        for (int i = 0; i < vlfs.size(); i++) {
            if (!vlfs.get(i).isActive()
                    && (best < 0 || vlfs.get(i).sequence() < vlfs.get(best).sequence())) {
                best = i;
            }
        }
        return best < 0 ? OptionalInt.empty() : OptionalInt.of(best);
    }

    VlfRing entering(int index, long position) {
        List<Vlf> changed = new ArrayList<>(vlfs);
        changed.set(index, vlfs.get(index).activated(current().sequence() + 1, position));
        return new VlfRing(
                List.copyOf(changed), index, activeBytesBehind + current().sizeBytes());
    }

    VlfRing extendedBy(List<Vlf> added) {
        return new VlfRing(Stream.concat(vlfs.stream(), added.stream()).toList(), currentIndex, activeBytesBehind);
    }

    VlfRing freeing(List<Vlf> freed) {
        Set<Vlf> lookup = new HashSet<>(freed);
        return new VlfRing(
                vlfs.stream()
                        .map(vlf -> lookup.contains(vlf) ? vlf.freed() : vlf)
                        .toList(),
                currentIndex,
                activeBytesBehind - freed.stream().mapToLong(Vlf::sizeBytes).sum());
    }

    /** Without the reusable VLFs at the end of the file, down to the first boundary at or past the target. */
    VlfRing shrunkTowards(long targetBytes) {
        int count = vlfs.size();
        while (liesPast(count - 1, targetBytes) && !vlfs.get(count - 1).isActive()) {
            count--;
        }
        return new VlfRing(List.copyOf(vlfs.subList(0, count)), currentIndex, activeBytesBehind);
    }

    /** Whether a shrink to the target would remove the last VLF, were it reusable. */
    public boolean endsPast(long targetBytes) {
        return liesPast(vlfs.size() - 1, targetBytes);
    }

    private boolean liesPast(int index, long targetBytes) {
        return index >= FEWEST_VLFS && vlfs.get(index).offsetBytes() >= targetBytes;
    }
}

package cdclab.lab.view;

import cdclab.engine.core.ReuseWait;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.log.Vlf;
import cdclab.engine.log.VlfRing;
import cdclab.engine.storage.LogHolder;
import cdclab.engine.storage.LogKeeper;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A log as a ring. A place in it is a VLF's sequence number plus the fraction of that VLF before it, so places compare and
 * interpolate in the order of writing, however the VLFs lie in the file.
 *
 * @param vlfs in physical order
 * @param marks the places worth a label
 * @param reserved the stretches of the file that open transactions' reservations would take
 */
public record RingPicture(
        int databaseId,
        List<Vlf> vlfs,
        Map<Mark, Double> marks,
        List<Stretch> reserved,
        long usedBytes,
        long sizeBytes,
        ReuseWait reuseWait,
        boolean isFull) {
    static final int SECTOR_BYTES = 512;

    /** Less free than this, in a file that cannot grow, and no real statement fits. */
    private static final double FULL_SHARE = 0.02;

    /** A place in the log that matters. */
    public enum Mark {
        START("Log start", "Log start"),
        CHECKPOINT("Last checkpoint", "Checkpoint"),
        BACKUP("Last log backup", "Log backup"),
        OPEN_TRANSACTION("Open transaction", "Open tran"),
        CAPTURE("Capture", "Capture"),
        HEAD("Write head", "Write head");

        private final String label;
        private final String shortLabel;

        Mark(String label, String shortLabel) {
            this.label = label;
            this.shortLabel = shortLabel;
        }

        public String shortLabel() {
            return shortLabel;
        }

        public String label() {
            return label;
        }
    }

    /** Offsets in the file. */
    public record Stretch(double fromBytes, double toBytes) {}

    public static RingPicture of(Subject subject) {
        TransactionLog log = subject.log();
        LogKeeper keeper = subject.database().keeper();
        Map<Mark, Double> marks = new EnumMap<>(Mark.class);
        marks.put(Mark.START, (double) log.file().ring().active().get(0).sequence());
        marks.put(Mark.HEAD, placeOf(log, log.end()));
        subject.record(keeper.checkpointPosition())
                .filter(record -> record.operation().isCheckpoint())
                .ifPresent(record -> marks.put(Mark.CHECKPOINT, placeOf(log, record.position())));
        subject.reader().ifPresent(reader -> marks.put(Mark.CAPTURE, placeOf(log, reader.position())));
        for (LogHolder holder : keeper.holders()) {
            if (holder.reason() != ReuseWait.REPLICATION) {
                marks.putIfAbsent(
                        holder.reason() == ReuseWait.LOG_BACKUP ? Mark.BACKUP : Mark.OPEN_TRANSACTION,
                        placeOf(log, holder.position()));
            }
        }
        long size = log.file().sizeBytes();
        boolean isFull = !log.file().canGrow()
                && keeper.freeableByCheckpoint().isEmpty()
                && !log.hasRoomFor((long) (size * FULL_SHARE));
        return new RingPicture(
                subject.database().id(),
                log.file().ring().vlfs(),
                marks,
                reservation(log),
                log.usedBytes(),
                size,
                keeper.reuseWait(),
                isFull);
    }

    public int usedPercent() {
        return (int) Math.min(100, Math.round(100.0 * usedBytes / sizeBytes));
    }

    /** Where in the file a stretch of the log lies: one piece for each VLF that still holds a part of it. */
    public List<Stretch> stretches(double from, double to) {
        List<Stretch> pieces = new ArrayList<>();
        for (Vlf vlf : vlfs) {
            double start = Math.max(0, from - vlf.sequence());
            double end = Math.min(1, to - vlf.sequence());
            if (vlf.sequence() > 0 && start < end) {
                pieces.add(new Stretch(
                        vlf.offsetBytes() + start * vlf.sizeBytes(), vlf.offsetBytes() + end * vlf.sizeBytes()));
            }
        }
        return pieces;
    }

    /** A place's offset in the file. One whose VLF has been written over counts as the start of the oldest that is left. */
    public double offsetOf(double place) {
        Vlf vlf = vlfs.stream()
                .filter(each -> each.sequence() >= (int) place)
                .min(Comparator.comparingInt(Vlf::sequence))
                .orElse(vlfs.get(0));
        return vlf.offsetBytes() + Math.max(0, place - vlf.sequence()) * vlf.sizeBytes();
    }

    private static double placeOf(TransactionLog log, long position) {
        Lsn lsn = log.lsnAt(position);
        long offset = lsn.block() * SECTOR_BYTES;
        if (position == log.end()) {
            offset = log.file().headOffsetBytes();
        } else {
            // The records of one block share its number, yet each step of the pointer should show.
            for (long earlier = Math.max(log.start(), position - lsn.slot() + 1); earlier < position; earlier++) {
                offset += log.get(earlier).length();
            }
        }
        long size = log.file().ring().vlfs().stream()
                .filter(vlf -> vlf.sequence() == lsn.vlfSequence())
                .findFirst()
                .orElseThrow()
                .sizeBytes();
        return lsn.vlfSequence() + Math.min((double) offset / size, 0.99999);
    }

    /** From the write head on, through the reusable VLFs in the order in which they would be written. */
    private static List<Stretch> reservation(TransactionLog log) {
        VlfRing ring = log.file().ring();
        List<Stretch> room = new ArrayList<>(List.of(
                new Stretch((double) ring.current().offsetBytes() + log.file().headOffsetBytes(), (double)
                        ring.current().endBytes())));
        ring.vlfs().stream()
                .filter(vlf -> !vlf.isActive())
                .sorted(Comparator.comparingInt(Vlf::sequence))
                .forEach(vlf -> room.add(new Stretch((double) vlf.offsetBytes(), (double) vlf.endBytes())));
        List<Stretch> taken = new ArrayList<>();
        double left = (double) log.reservedBytes();
        for (int i = 0; left > 0 && i < room.size(); i++) {
            Stretch free = room.get(i);
            taken.add(new Stretch(free.fromBytes, Math.min(free.toBytes, free.fromBytes + left)));
            left -= free.toBytes - free.fromBytes;
        }
        return taken;
    }
}

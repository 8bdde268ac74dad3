package cdclab.lab.view;

import cdclab.engine.cdc.HeldTransaction;
import cdclab.engine.cdc.LogReader;
import cdclab.engine.log.LogRecord;
import cdclab.engine.log.TransactionLog;
import cdclab.lab.view.TapeCard.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The log magnified around the capture pointer or, if there is none, just behind the write head. */
public final class Tape {
    /** For a tape that has shown nothing yet. */
    public static final long NO_START = -1;

    private static final int ROOM_AHEAD = 4;

    /** A longer run is cut into several cards, so that looking at the tape costs the same in any log. */
    private static final int LONGEST_RUN = 10_000;

    private final Subject subject;
    private final TransactionLog log;
    private final long pointer;
    private final Set<Integer> held;

    /** The kinds of run that share a card. */
    private enum Run {
        NONE(""),
        CHECKPOINT("Checkpoint"),
        CAPTURE("Capture's own"),
        CLEANUP("Cleanup's own"),
        BACKGROUND("Background"),
        UNTRACKED("Not tracked");

        private final String title;

        Run(String title) {
            this.title = title;
        }
    }

    public Tape(Subject subject) {
        this.subject = subject;
        log = subject.log();
        pointer = subject.reader().map(LogReader::position).orElse(log.end());
        held = subject.reader().stream()
                .flatMap(reader -> reader.heldBack().stream())
                .map(HeldTransaction::transactionId)
                .collect(Collectors.toSet());
    }

    /** The position before which the pointer stands. */
    public long pointer() {
        return pointer;
    }

    /**
     * As many cards as fit around a position. They start where they did before for as long as that stays well in view, so
     * that it is the pointer that is seen to move.
     */
    List<TapeCard> cardsAround(long middle, int count, long earlierStart) {
        List<TapeCard> ahead = new ArrayList<>();
        for (long from = middle;
                ahead.size() < count && from < log.end();
                from = ahead.get(ahead.size() - 1).to()) {
            ahead.add(cardFrom(from));
        }
        List<TapeCard> behind = new ArrayList<>();
        long start = middle;
        int room = count - Math.min(ahead.size(), 1);
        while (behind.size() <= room && start > log.start() && (start > earlierStart || behind.size() < 2)) {
            behind.add(0, cardBefore(start));
            start = behind.get(0).from();
        }
        if (behind.size() > room || earlierStart == NO_START) {
            // The pointer has run off the end: show what it has just read, and leave room for what comes.
            behind.subList(0, Math.max(0, behind.size() - Math.max(count - ROOM_AHEAD, (count + 1) / 2)))
                    .clear();
        }
        return markUndone(
                Stream.concat(behind.stream(), ahead.stream()).limit(count).toList());
    }

    private TapeCard cardFrom(long from) {
        Run run = runOf(from);
        long to = from + 1;
        while (run != Run.NONE && to < log.end() && to != pointer && to - from < LONGEST_RUN && runOf(to) == run) {
            to++;
        }
        return card(from, to, run);
    }

    private TapeCard cardBefore(long to) {
        Run run = runOf(to - 1);
        long from = to - 1;
        while (run != Run.NONE
                && from > log.start()
                && from != pointer
                && to - from < LONGEST_RUN
                && runOf(from - 1) == run) {
            from--;
        }
        return card(from, to, run);
    }

    private Run runOf(long position) {
        LogRecord record = log.get(position);
        return switch (record.header().writer()) {
            case CAPTURE -> Run.CAPTURE;
            case CLEANUP -> Run.CLEANUP;
            case SYSTEM -> record.operation().isCheckpoint() ? Run.CHECKPOINT : Run.BACKGROUND;
            case USER -> record.role().concernsCapture() || subject.reader().isEmpty() ? Run.NONE : Run.UNTRACKED;
        };
    }

    private TapeCard card(long from, long to, Run run) {
        String size = Words.bytes(LongStream.range(from, to)
                .map(position -> log.get(position).length())
                .sum());
        if (to - from > 1) {
            return new TapeCard(from, to, run.title, Words.count(to - from, "record"), size, 0, State.IGNORED);
        }
        LogRecord record = log.get(from);
        int id = record.transactionId();
        String about = record.role().isCompensation() ? "undo" : RecordWords.about(subject, record);
        return new TapeCard(
                from,
                to,
                RecordWords.operation(record),
                ((id == 0 ? "" : Words.transaction(id)) + " " + about).strip(),
                size,
                id,
                run == Run.NONE ? stateOf(record) : State.IGNORED);
    }

    private State stateOf(LogRecord record) {
        if (record.position() < pointer && held.contains(record.transactionId())) {
            return State.HELD;
        }
        if (subject.database().transactions().find(record.transactionId()).isPresent()) {
            return State.OPEN;
        }
        return record.position() < pointer ? State.READ : State.WAITING;
    }

    /** A compensation undoes all of its transaction that lies after the record it points back to. Capture knows once it has read it. */
    private List<TapeCard> markUndone(List<TapeCard> cards) {
        List<LogRecord> undoings = cards.stream()
                .filter(card -> card.transactionId() != 0 && card.from() < pointer)
                .map(card -> log.get(card.from()))
                .filter(record -> record.role().isCompensation())
                .toList();
        return cards.stream()
                .map(card -> undoings.stream()
                                .anyMatch(undo -> undo.transactionId() == card.transactionId()
                                        && card.from() > undo.previousPosition()
                                        && card.from() < undo.position()
                                        && !log.get(card.from()).role().isCompensation())
                        ? new TapeCard(
                                card.from(),
                                card.to(),
                                card.title(),
                                card.detail(),
                                card.size(),
                                card.transactionId(),
                                State.UNDONE)
                        : card)
                .toList();
    }
}

package cdclab.lab.view;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.LogRecord;
import cdclab.engine.log.Lsn;
import java.util.List;
import java.util.Optional;

/** The cards of the tape that are on show: those around the pointer, or those around a followed record that lies far from it. */
public final class TapeExcerpt {
    private Subject subject;
    private int room;
    private List<TapeCard> cards = List.of();
    private long pointer;
    private Optional<Lsn> visited = Optional.empty();

    public TapeExcerpt(Subject subject, int room) {
        this.subject = subject;
        setRoom(room);
    }

    public Subject subject() {
        return subject;
    }

    public List<TapeCard> cards() {
        return cards;
    }

    /** The position before which the pointer stands. */
    public long pointer() {
        return pointer;
    }

    /** Negative if the pointer lies before the cards, positive if after them, and zero if it is in sight. */
    public int sideOfPointer() {
        return cards.isEmpty()
                ? 0
                : pointer < cards.get(0).from()
                        ? -1
                        : pointer > cards.get(cards.size() - 1).to() ? 1 : 0;
    }

    public LsnRange rangeOf(TapeCard card) {
        return new LsnRange(subject.log().lsnAt(card.from()), subject.log().lsnAt(card.to() - 1));
    }

    /** In cards. */
    public void setRoom(int room) {
        this.room = room;
        cut();
    }

    /** A step by hand is there to be watched, so it brings the pointer back into sight. */
    public void advance(Subject next, List<EngineEvent> events) {
        if (next.database().id() != subject.database().id()
                || events.stream().anyMatch(EngineEvent.RowsWritten.class::isInstance)) {
            // Start afresh, with room ahead of the pointer for the new records.
            cards = List.of();
        }
        if (events.stream().anyMatch(event -> event instanceof EngineEvent.LogRead read && read.byHand())) {
            leaveVisit();
        }
        subject = next;
        cut();
    }

    /** Stays where it is if it shows the trail, and otherwise with the pointer if that does. */
    public void follow(Trail trail) {
        if (!shows(trail)) {
            leaveVisit();
            cut();
        }
        if (!shows(trail)) {
            visited = trail.firstRecord(subject).map(LogRecord::lsn);
            cut();
        }
    }

    private boolean shows(Trail trail) {
        return cards.stream().anyMatch(card -> trail.touches(rangeOf(card)));
    }

    private void leaveVisit() {
        cards = visited.isPresent() ? List.of() : cards;
        visited = Optional.empty();
    }

    private void cut() {
        Tape tape = new Tape(subject);
        pointer = tape.pointer();
        long earlierStart = cards.isEmpty() || cards.get(0).from() > pointer
                ? Tape.NO_START
                : cards.get(0).from();
        cards = visited.flatMap(subject::record)
                .map(record -> tape.cardsAround(record.position(), room, Tape.NO_START))
                .orElseGet(() -> tape.cardsAround(pointer, room, earlierStart));
    }
}

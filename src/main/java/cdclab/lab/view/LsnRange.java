package cdclab.lab.view;

import cdclab.engine.log.Lsn;

/** The log records from one LSN to another, both included. */
public record LsnRange(Lsn first, Lsn last) {
    public static LsnRange of(Lsn only) {
        return new LsnRange(only, only);
    }

    public boolean contains(Lsn lsn) {
        return overlaps(of(lsn));
    }

    public boolean overlaps(LsnRange other) {
        return first.compareTo(other.last) <= 0 && other.first.compareTo(last) <= 0;
    }
}

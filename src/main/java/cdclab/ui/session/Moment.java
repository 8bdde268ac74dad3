package cdclab.ui.session;

import cdclab.engine.core.EngineEvent;
import cdclab.lab.LabState;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Trends;
import java.util.List;

/**
 * What the panels draw.
 *
 * @param events what has happened in the watched database since the moment before, for animations to follow
 * @param trend the watched database's readings, oldest first
 */
public record Moment(
        LabState state, Subject subject, List<EngineEvent> events, List<Trends.Reading> trend, Arrival arrival) {
    /** How a moment came about. */
    public enum Arrival {
        /** The user asked for it. */
        AWAITED,
        BY_THE_CLOCK,
        /** Work is still going on, so that another moment will follow at once. */
        FLEETING
    }

    public boolean isFleeting() {
        return arrival == Arrival.FLEETING;
    }

    public <E extends EngineEvent> List<E> events(Class<E> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}

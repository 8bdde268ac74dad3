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
 * @param isFleeting whether work is still going on, so that another moment will follow at once
 */
public record Moment(
        LabState state, Subject subject, List<EngineEvent> events, List<Trends.Reading> trend, boolean isFleeting) {
    public <E extends EngineEvent> List<E> events(Class<E> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}

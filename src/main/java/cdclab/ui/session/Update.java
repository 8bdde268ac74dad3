package cdclab.ui.session;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.sql.runtime.Output;
import cdclab.lab.LabState;
import cdclab.lab.view.Trends;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the lab's thread hands to the window's: a snapshot, and what led to it since the last.
 *
 * @param work empty when only the clock ran
 * @param completed empty while the work goes on; false if it was stopped
 */
record Update(
        LabState state,
        List<EngineEvent> events,
        List<Output> output,
        Map<Integer, List<Trends.Reading>> trends,
        Optional<Work> work,
        Optional<Boolean> completed) {}

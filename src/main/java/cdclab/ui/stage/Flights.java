package cdclab.ui.stage;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.EngineEvent.RowCounts;
import cdclab.lab.view.Words;
import cdclab.ui.ring.RingView;
import cdclab.ui.session.Moment;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.layout.Region;
import javafx.util.Duration;

/** Shows a change fly from its table into the log, and its images from the log into the change table. */
final class Flights extends Group {
    private final Flight toLog = new Flight("to-log");
    private final Flight toChanges = new Flight("to-changes");
    private final Region source;
    private final RingView ring;
    private final Region changes;

    Flights(Region source, RingView ring, Region changes) {
        this.source = source;
        this.ring = ring;
        this.changes = changes;
        setMouseTransparent(true);
        setManaged(false);
        getChildren().addAll(toLog, toChanges);
    }

    /** What the clock brings about waits for a flight to land, or no flight would ever be seen to. */
    void launch(Moment moment) {
        boolean interrupts = moment.arrival() == Moment.Arrival.AWAITED;
        Optional<RowCounts> written = moment.events(EngineEvent.RowsWritten.class).stream()
                .map(EngineEvent.RowsWritten::rows)
                .reduce(RowCounts::plus);
        written.filter(rows -> interrupts || !toLog.isInTheAir())
                .ifPresent(rows -> toLog.start(
                        wordsForWrite(rows), sideOf(source, 1, 0.35), ring.localToScene(ring.edge(-1)), Duration.ZERO));
        moment.events(EngineEvent.ChangesCaptured.class).stream()
                .findFirst()
                .filter(captured -> interrupts || !toChanges.isInTheAir())
                .ifPresent(captured -> toChanges.start(
                        wordsForImages(captured.changes()),
                        ring.localToScene(ring.edge(1)),
                        sideOf(changes, 0, 0.85),
                        written.isPresent() ? Flight.TRAVEL : Duration.ZERO));
    }

    private static Point2D sideOf(Region node, double across, double down) {
        return node.localToScene(node.getWidth() * across, node.getHeight() * down);
    }

    private static String wordsForWrite(RowCounts rows) {
        return rows.total() > 1
                ? Words.count(rows.total(), "row")
                : rows.inserted() == 1 ? "insert" : rows.updated() == 1 ? "update" : "delete";
    }

    private static String wordsForImages(RowCounts changes) {
        return changes.total() > 1
                ? Words.count(changes.total() + changes.updated(), "row")
                : changes.inserted() == 1 ? "2 insert" : changes.updated() == 1 ? "3 → 4" : "1 delete";
    }
}

package cdclab.ui.ring;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.ReuseWait;
import cdclab.lab.view.RingPicture;
import cdclab.lab.view.RingPicture.Mark;
import cdclab.ui.session.Moment;
import java.util.EnumMap;
import java.util.Map;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.util.Duration;

/** The ring's marks on their way to where the latest picture has them. Only the engine's events set them going. */
final class RingMotion {
    private static final Duration MOVE = Duration.millis(550);
    private static final Duration FLEETING_MOVE = Duration.millis(60);
    private static final Duration FADE = Duration.millis(1400);

    private final Runnable redraw;
    private final Map<Mark, DoubleProperty> places = new EnumMap<>(Mark.class);
    private final DoubleProperty fileEnd;
    private final DoubleProperty sweepEnd;
    private final DoubleProperty sweepOpacity;
    private double sweepStart;
    private Timeline moving = new Timeline();
    private Timeline sweeping = new Timeline();

    RingMotion(Runnable redraw) {
        this.redraw = redraw;
        fileEnd = drawn(1);
        sweepEnd = drawn(0);
        sweepOpacity = drawn(0);
    }

    /** Where each mark is at this instant. */
    Map<Mark, Double> places() {
        Map<Mark, Double> now = new EnumMap<>(Mark.class);
        places.forEach((mark, place) -> now.put(mark, place.get()));
        return now;
    }

    double fileEnd() {
        return fileEnd.get();
    }

    /** A checkpoint's attempt, from the old start of the log to whatever stopped it. */
    record Sweep(double from, double to, double opacity) {}

    Sweep sweep() {
        return new Sweep(sweepStart, sweepEnd.get(), sweepOpacity.get());
    }

    void jumpTo(RingPicture picture) {
        moving.stop();
        sweeping.stop();
        sweepOpacity.set(0);
        places.clear();
        picture.marks().forEach((mark, place) -> places.put(mark, drawn(place)));
        fileEnd.set(endOf(picture));
    }

    void moveTo(RingPicture picture, Moment moment) {
        moving.stop();
        moment.events(EngineEvent.LogTruncated.class).forEach(truncated -> sweep(picture, truncated.stoppedBy()));
        places.keySet().retainAll(picture.marks().keySet());
        Duration move = moment.isFleeting() ? FLEETING_MOVE : MOVE;
        Interpolator easing = moment.isFleeting() ? Interpolator.LINEAR : Interpolator.EASE_BOTH;
        // Capture can only follow a write, so when both happened it starts later.
        boolean captureWaits = !moment.isFleeting()
                && !moment.events(EngineEvent.RowsWritten.class).isEmpty();
        moving = new Timeline(new KeyFrame(move, new KeyValue(fileEnd, endOf(picture), easing)));
        picture.marks().forEach((mark, target) -> {
            DoubleProperty place = places.computeIfAbsent(mark, appearing -> drawn(target));
            // A new checkpoint is another one, not the old one on the move.
            if (mark == Mark.CHECKPOINT || mark == Mark.BACKUP) {
                place.set(target);
            }
            Duration delay = mark == Mark.CAPTURE && captureWaits ? move : Duration.ZERO;
            moving.getKeyFrames()
                    .addAll(
                            new KeyFrame(delay, new KeyValue(place, place.get())),
                            new KeyFrame(delay.add(move), new KeyValue(place, target, easing)));
        });
        moving.play();
    }

    private void sweep(RingPicture picture, ReuseWait stoppedBy) {
        Mark stop = switch (stoppedBy) {
            case REPLICATION -> Mark.CAPTURE;
            case ACTIVE_TRANSACTION -> Mark.OPEN_TRANSACTION;
            case LOG_BACKUP -> Mark.BACKUP;
            case NOTHING, CHECKPOINT -> Mark.CHECKPOINT;
        };
        sweepStart = places().getOrDefault(Mark.START, 0.0);
        sweeping.stop();
        sweepEnd.set(sweepStart);
        sweepOpacity.set(1);
        sweeping = new Timeline(
                new KeyFrame(
                        MOVE,
                        new KeyValue(sweepEnd, picture.marks().getOrDefault(stop, sweepStart), Interpolator.EASE_OUT),
                        new KeyValue(sweepOpacity, 1)),
                new KeyFrame(MOVE.add(FADE), new KeyValue(sweepOpacity, 0, Interpolator.EASE_IN)));
        sweeping.play();
    }

    private static double endOf(RingPicture picture) {
        return (double) picture.vlfs().get(picture.vlfs().size() - 1).endBytes();
    }

    private DoubleProperty drawn(double initial) {
        DoubleProperty property = new SimpleDoubleProperty(initial);
        property.addListener((same, old, value) -> redraw.run());
        return property;
    }
}

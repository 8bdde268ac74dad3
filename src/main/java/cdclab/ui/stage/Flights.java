package cdclab.ui.stage;

import cdclab.ui.common.Nodes;
import java.util.HashMap;
import java.util.Map;
import javafx.animation.Animation;
import javafx.animation.FadeTransition;
import javafx.animation.ParallelTransition;
import javafx.animation.PathTransition;
import javafx.animation.PauseTransition;
import javafx.animation.SequentialTransition;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.CubicCurve;
import javafx.util.Duration;

/** Carries a small label along a curve: a change from its table into the log, or its images from the log into the change table. */
final class Flights extends Pane {
    static final Duration FLIGHT = Duration.millis(550);

    private static final Duration LINGER = Duration.millis(900);

    private final Map<String, Animation> inTheAir = new HashMap<>();

    Flights() {
        setMouseTransparent(true);
        setManaged(false);
    }

    /** The points are in the scene's coordinates. A new flight on a route ends the one before it. */
    void fly(String route, String text, Point2D sceneFrom, Point2D sceneTo, Duration delay) {
        Animation earlier = inTheAir.remove(route);
        if (earlier != null) {
            earlier.stop();
        }
        getChildren().removeIf(child -> child.getStyleClass().contains(route));

        Label label = Nodes.label(text, "flight");
        CubicCurve curve = new CubicCurve();
        curve.getStyleClass().add("route");
        Group flight = new Group(curve, label);
        flight.getStyleClass().add(route);
        flight.setOpacity(0);
        getChildren().add(flight);
        flight.applyCss();
        label.autosize();

        Point2D from = sceneToLocal(sceneFrom);
        Point2D to = sceneToLocal(sceneTo);
        shape(curve, from, to);
        CubicCurve path = new CubicCurve();
        // The label keeps clear of both ends, so that it covers neither the ring nor a table.
        double margin = Math.min(label.getWidth() / 2 + 2, (to.getX() - from.getX()) / 2);
        shape(path, from.add(margin, 0), to.subtract(margin + 0.1, 0));
        Animation animation = new SequentialTransition(
                new PauseTransition(delay),
                new ParallelTransition(fade(flight, 1), new PathTransition(FLIGHT, path, label)),
                new PauseTransition(LINGER),
                fade(flight, 0));
        animation.setOnFinished(landed -> getChildren().remove(flight));
        inTheAir.put(route, animation);
        animation.play();
    }

    private static void shape(CubicCurve curve, Point2D from, Point2D to) {
        double middle = (from.getX() + to.getX()) / 2;
        curve.setStartX(from.getX());
        curve.setStartY(from.getY());
        curve.setControlX1(middle);
        curve.setControlY1(from.getY());
        curve.setControlX2(middle);
        curve.setControlY2(to.getY());
        curve.setEndX(to.getX());
        curve.setEndY(to.getY());
    }

    private static Animation fade(Node node, double opacity) {
        FadeTransition fade = new FadeTransition(Duration.millis(180), node);
        fade.setToValue(opacity);
        return fade;
    }
}

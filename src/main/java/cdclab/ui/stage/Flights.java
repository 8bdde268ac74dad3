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
import javafx.scene.shape.CubicCurve;
import javafx.util.Duration;

/** Carries a small label along a curve: a change from its table into the log, or its images from the log into the change table. */
final class Flights extends Group {
    static final Duration FLIGHT = Duration.millis(550);
    private static final Duration LINGER = Duration.millis(900);

    private final Map<String, Flight> routes = new HashMap<>();

    Flights() {
        setMouseTransparent(true);
        setManaged(false);
        setAutoSizeChildren(false);
    }

    boolean isInTheAir(String route) {
        return routes.containsKey(route) && routes.get(route).animation.getStatus() == Animation.Status.RUNNING;
    }

    /** The points are in the scene's coordinates. A new flight on a route ends the one before it. */
    void fly(String route, String text, Point2D sceneFrom, Point2D sceneTo, Duration delay) {
        routes.computeIfAbsent(route, Flight::new).start(text, sceneToLocal(sceneFrom), sceneToLocal(sceneTo), delay);
    }

    /** The two parts fade each by itself, since fading a group takes a picture of it in every frame. */
    private final class Flight {
        private final Label label = Nodes.label("", "flight");
        private final CubicCurve curve = Nodes.styled(new CubicCurve(), "route");
        private final Group parts = new Group(curve, label);
        private Animation animation = new PauseTransition();

        Flight(String route) {
            curve.opacityProperty().bind(label.opacityProperty());
            getChildren().add(Nodes.styled(parts, route));
            parts.applyCss();
        }

        void start(String text, Point2D from, Point2D to, Duration delay) {
            animation.stop();
            label.setOpacity(0);
            label.setText(text);
            label.autosize();
            shape(curve, from, to);
            CubicCurve path = new CubicCurve();
            // The label keeps clear of both ends, so that it covers neither the ring nor a table.
            double margin = Math.min(label.getWidth() / 2 + 2, (to.getX() - from.getX()) / 2);
            shape(path, from.add(margin, 0), to.subtract(margin + 0.1, 0));
            animation = new SequentialTransition(
                    new PauseTransition(delay),
                    new ParallelTransition(fade(label, 0, 1), new PathTransition(FLIGHT, path, label)),
                    new PauseTransition(LINGER),
                    fade(label, 1, 0));
            animation.setOnFinished(landed -> parts.setVisible(false));
            parts.setVisible(true);
            animation.play();
        }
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

    private static Animation fade(Node node, double from, double to) {
        FadeTransition fade = new FadeTransition(Duration.millis(180), node);
        fade.setFromValue(from);
        fade.setToValue(to);
        return fade;
    }
}

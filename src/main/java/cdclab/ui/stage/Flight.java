package cdclab.ui.stage;

import cdclab.ui.common.Nodes;
import javafx.animation.Animation;
import javafx.animation.FadeTransition;
import javafx.animation.ParallelTransition;
import javafx.animation.PathTransition;
import javafx.animation.PauseTransition;
import javafx.animation.SequentialTransition;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.shape.CubicCurve;
import javafx.util.Duration;

/** Carries a small label along a curve. The two fade each by itself, since fading a group takes a picture of it in every frame. */
final class Flight extends Group {
    static final Duration TRAVEL = Duration.millis(550);
    private static final Duration LINGER = Duration.millis(900);
    private static final Duration FADE = Duration.millis(180);

    private final Label label = Nodes.label("", "flight");
    private final CubicCurve curve = Nodes.styled(new CubicCurve(), "route");
    private Animation animation = new PauseTransition();

    Flight(String style) {
        getStyleClass().add(style);
        setVisible(false);
        curve.opacityProperty().bind(label.opacityProperty());
        getChildren().addAll(curve, label);
    }

    boolean isInTheAir() {
        return animation.getStatus() == Animation.Status.RUNNING;
    }

    /** The points are in the scene's coordinates. A new flight ends the one before it. */
    void start(String text, Point2D sceneFrom, Point2D sceneTo, Duration delay) {
        animation.stop();
        label.setOpacity(0);
        label.setText(text);
        label.autosize();
        Point2D from = sceneToLocal(sceneFrom);
        Point2D to = sceneToLocal(sceneTo);
        shape(curve, from, to);
        CubicCurve path = new CubicCurve();
        // The label keeps clear of both ends, so that it covers neither the ring nor a table.
        double margin = Math.min(label.getWidth() / 2 + 2, (to.getX() - from.getX()) / 2);
        shape(path, from.add(margin, 0), to.subtract(margin + 0.1, 0));
        animation = new SequentialTransition(
                new PauseTransition(delay),
                new ParallelTransition(fade(0, 1), new PathTransition(TRAVEL, path, label)),
                new PauseTransition(LINGER),
                fade(1, 0));
        animation.setOnFinished(landed -> setVisible(false));
        setVisible(true);
        animation.play();
    }

    private Animation fade(double from, double to) {
        FadeTransition fade = new FadeTransition(FADE, label);
        fade.setFromValue(from);
        fade.setToValue(to);
        return fade;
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
}

package cdclab.ui.ring;

import cdclab.lab.view.RingPicture.Mark;
import cdclab.ui.common.Hue;
import cdclab.ui.common.Theme;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Paints the marks across the ring, with labels beside it that keep clear of the ring and of each other. */
record MarkLabels(RingPainter painter, double canvasHeight) {
    private static final double LINE_HEIGHT = 16;
    private static final double TICK = 8;
    private static final double GAP = 16;
    private static final double ROOM_FOR_WHOLE_LABEL = 98;

    private record Placed(Mark mark, double degrees, Point2D tip) {}

    void paint(Map<Mark, Double> places) {
        RingGeometry ring = painter.ring();
        List<Placed> marks = new ArrayList<>();
        places.forEach((mark, place) -> {
            double degrees = ring.angleOf(painter.picture().offsetOf(place));
            marks.add(new Placed(mark, degrees, ring.pointAt(degrees, ring.outerRadius() + TICK)));
            // The lines are thin, because a one-row statement moves the head by only a few pixels.
            painter.spoke(
                    degrees,
                    ring.innerRadius() - (mark == Mark.HEAD ? 5 : 0),
                    ring.outerRadius() + TICK,
                    hueOf(mark),
                    isMain(mark) ? 2 : 1);
            if (mark == Mark.CAPTURE) {
                paintArrow(degrees);
            }
        });
        // Down the right side in ring order, and down the left against it, so that no two leaders cross.
        Comparator<Placed> clockwise =
                Comparator.comparingDouble(Placed::degrees).thenComparing(Placed::mark);
        paintSide(
                marks.stream()
                        .filter(placed -> placed.degrees < 180)
                        .sorted(clockwise)
                        .toList(),
                1);
        paintSide(
                marks.stream()
                        .filter(placed -> placed.degrees >= 180)
                        .sorted(clockwise.reversed())
                        .toList(),
                -1);
    }

    /** The same arrowhead as the pointer has on the tape. */
    private void paintArrow(double degrees) {
        RingGeometry ring = painter.ring();
        double halfWidth = Math.toDegrees(5 / ring.outerRadius());
        List<Point2D> corners = List.of(
                ring.pointAt(degrees, ring.outerRadius()),
                ring.pointAt(degrees - halfWidth, ring.outerRadius() + TICK),
                ring.pointAt(degrees + halfWidth, ring.outerRadius() + TICK));
        painter.pen().setFill(painter.palette().get(Hue.ACCENT));
        painter.pen()
                .fillPolygon(
                        corners.stream().mapToDouble(Point2D::getX).toArray(),
                        corners.stream().mapToDouble(Point2D::getY).toArray(),
                        corners.size());
    }

    private void paintSide(List<Placed> topDown, int side) {
        RingGeometry ring = painter.ring();
        GraphicsContext pen = painter.pen();
        double[] heights = spread(topDown.stream()
                .mapToDouble(placed ->
                        ring.pointAt(placed.degrees, ring.outerRadius() + GAP).getY())
                .toArray());
        pen.setTextAlign(side > 0 ? TextAlignment.LEFT : TextAlignment.RIGHT);
        pen.setTextBaseline(VPos.CENTER);
        for (int i = 0; i < heights.length; i++) {
            Placed placed = topDown.get(i);
            double clearance = ring.outerRadius() + GAP;
            double rise = Math.max(0, Math.abs(heights[i] - ring.centerY()) - LINE_HEIGHT / 4);
            double reach = Math.max(
                    Math.sqrt(Math.max(0, clearance * clearance - rise * rise)),
                    Math.abs(placed.tip.getX() - ring.centerX()) + 6);
            double x = ring.centerX() + side * reach;
            painter.line(placed.tip, new Point2D(x - side * 3, heights[i]), hueOf(placed.mark), 0.8);
            pen.setFont(Font.font(isMain(placed.mark) ? Theme.SANS_STRONG : Theme.SANS, 12));
            pen.setFill(painter.palette().get(hueOf(placed.mark)));
            double room = side > 0 ? 2 * ring.centerX() - x : x;
            pen.fillText(
                    room < ROOM_FOR_WHOLE_LABEL ? placed.mark.shortLabel() : placed.mark.label(), x, heights[i], room);
        }
    }

    /** Pushes labels down until none overlaps, and back up if that left the canvas. */
    private double[] spread(double[] wanted) {
        double[] heights = wanted.clone();
        for (int i = 0; i < heights.length; i++) {
            heights[i] = Math.max(heights[i], i == 0 ? LINE_HEIGHT / 2 : heights[i - 1] + LINE_HEIGHT);
        }
        for (int i = heights.length - 1; i >= 0; i--) {
            heights[i] = Math.min(
                    heights[i],
                    i == heights.length - 1 ? canvasHeight - LINE_HEIGHT / 2 : heights[i + 1] - LINE_HEIGHT);
        }
        return heights;
    }

    private static boolean isMain(Mark mark) {
        return mark == Mark.HEAD || mark == Mark.CAPTURE;
    }

    private static Hue hueOf(Mark mark) {
        return switch (mark) {
            case HEAD -> Hue.INK;
            case CAPTURE -> Hue.ACCENT;
            case OPEN_TRANSACTION -> Hue.OPEN;
            case BACKUP -> Hue.BACKUP;
            case START, CHECKPOINT -> Hue.MUTED;
        };
    }
}

package cdclab.ui.ring;

import cdclab.engine.log.Vlf;
import cdclab.lab.view.RingPicture;
import cdclab.lab.view.RingPicture.Mark;
import cdclab.lab.view.RingPicture.Stretch;
import cdclab.ui.common.Hue;
import cdclab.ui.common.Palette;
import cdclab.ui.common.Theme;
import java.util.List;
import java.util.Map;
import javafx.geometry.Point2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.ArcType;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.text.Font;
import javafx.scene.text.TextAlignment;

/** Paints the band of the ring. */
record RingPainter(GraphicsContext pen, Palette palette, RingGeometry ring, RingPicture picture) {
    private static final double NARROWEST_DIVIDED_PIXELS = 4;
    private static final double NARROWEST_NUMBERED_PIXELS = 22;

    /** In degrees. */
    private record Arc(double from, double to) {}

    void paintBand(Map<Mark, Double> places) {
        double head = places.getOrDefault(Mark.HEAD, 0.0);
        double middle = ring.innerRadius() + ring.thickness() / 2;
        arcs(List.of(new Stretch(ring.fileStart(), ring.fileEnd())), Hue.FREE, middle, ring.thickness());
        arcs(picture.reserved(), Hue.RESERVED, middle, ring.thickness());
        arcs(picture.stretches(places.getOrDefault(Mark.START, head), head), Hue.READ, middle, ring.thickness());
        arcs(picture.stretches(places.getOrDefault(Mark.CAPTURE, head), head), Hue.WAITING, middle, ring.thickness());
        // Several may hold the same stretch, so these two take only an edge of the band each.
        double edge = ring.thickness() * 0.3;
        arcs(
                picture.stretches(places.getOrDefault(Mark.OPEN_TRANSACTION, head), head),
                Hue.OPEN,
                ring.innerRadius() + edge / 2,
                edge);
        arcs(
                picture.stretches(places.getOrDefault(Mark.BACKUP, head), head),
                Hue.BACKUP,
                ring.outerRadius() - edge / 3,
                edge * 2 / 3);
    }

    /** Shows the VLFs that a checkpoint would free as if it had. */
    void paintPreview(List<Vlf> freeable) {
        List<Stretch> stretches = freeable.stream()
                .map(vlf -> new Stretch((double) vlf.offsetBytes(), (double) vlf.endBytes()))
                .toList();
        pen.setGlobalAlpha(0.75);
        arcs(stretches, Hue.FREE, ring.innerRadius() + ring.thickness() / 2, ring.thickness());
        pen.setGlobalAlpha(1);
        arcs(stretches, Hue.FREED, ring.outerRadius() + 4, 3);
    }

    void paintSweep(RingMotion.Sweep sweep) {
        if (sweep.opacity() > 0) {
            pen.setGlobalAlpha(sweep.opacity());
            arcs(picture.stretches(sweep.from(), sweep.to()), Hue.FREED, ring.outerRadius() + 5, 4);
            Point2D stop = ring.pointAt(ring.angleOf(picture.offsetOf(sweep.to())), ring.outerRadius() + 5);
            pen.setFill(palette.get(Hue.FREED));
            pen.fillOval(stop.getX() - 5, stop.getY() - 5, 10, 10);
            pen.setGlobalAlpha(1);
        }
    }

    /** Dividers and numbers go where they fit, so that two VLFs read as well as five hundred. */
    void paintVlfs(Map<Mark, Double> places) {
        double logStart = places.getOrDefault(Mark.START, 0.0);
        double[] marks = places.values().stream()
                .mapToDouble(place -> ring.angleOf(picture.offsetOf(place)))
                .sorted()
                .toArray();
        double middle = ring.innerRadius() + ring.thickness() / 2;
        double pixelsPerDegree = Math.toRadians(middle);
        double lastDivider = Double.NEGATIVE_INFINITY;
        pen.setFont(Font.font(Theme.SANS_STRONG, ring.thickness() < 30 ? 11 : 12));
        pen.setTextAlign(TextAlignment.CENTER);
        pen.setTextBaseline(VPos.CENTER);
        for (Vlf vlf : picture.vlfs()) {
            double from = ring.angleOf((double) vlf.offsetBytes());
            double to = ring.angleOf((double) vlf.endBytes());
            double pixels = (to - from) * pixelsPerDegree;
            if ((from - lastDivider) * pixelsPerDegree >= NARROWEST_DIVIDED_PIXELS
                    || pixels >= NARROWEST_DIVIDED_PIXELS) {
                lastDivider = from;
                spoke(
                        from,
                        ring.innerRadius() - 1,
                        ring.outerRadius() + 1,
                        Hue.PAPER,
                        Math.max(0.7, Math.min(2.5, pixels / 12)));
            }
            Arc room = widestGap(from, to, marks);
            if ((room.to - room.from) * pixelsPerDegree >= NARROWEST_NUMBERED_PIXELS) {
                Point2D center = ring.pointAt((room.from + room.to) / 2, middle);
                double place = vlf.sequence() + ((room.from + room.to) / 2 - from) / (to - from);
                boolean isOnColour = place >= logStart && place <= places.getOrDefault(Mark.HEAD, 0.0);
                pen.setFill(palette.get(isOnColour ? Hue.ON_COLOUR : vlf.isActive() ? Hue.INK : Hue.MUTED));
                pen.setGlobalAlpha(isOnColour || vlf.isActive() ? 1 : 0.6);
                pen.fillText(vlf.sequence() == 0 ? "–" : String.valueOf(vlf.sequence()), center.getX(), center.getY());
                pen.setGlobalAlpha(1);
            }
        }
    }

    /** A number goes where no mark crosses it. */
    private static Arc widestGap(double from, double to, double[] sortedMarks) {
        Arc widest = new Arc(from, from);
        double start = from;
        for (int i = 0; i <= sortedMarks.length; i++) {
            double end = i < sortedMarks.length ? Math.max(from, Math.min(to, sortedMarks[i])) : to;
            widest = end - start > widest.to - widest.from ? new Arc(start, end) : widest;
            start = end;
        }
        return widest;
    }

    void spoke(double degrees, double fromRadius, double toRadius, Hue hue, double width) {
        line(ring.pointAt(degrees, fromRadius), ring.pointAt(degrees, toRadius), hue, width);
    }

    void line(Point2D from, Point2D to, Hue hue, double width) {
        pen.setStroke(palette.get(hue));
        pen.setLineWidth(width);
        pen.strokeLine(from.getX(), from.getY(), to.getX(), to.getY());
    }

    /** Stretches that touch are drawn as one arc, which is quicker and leaves no seams. */
    private void arcs(List<Stretch> stretches, Hue hue, double radius, double width) {
        pen.setStroke(palette.get(hue));
        pen.setLineWidth(width);
        pen.setLineCap(StrokeLineCap.BUTT);
        int next = 0;
        while (next < stretches.size()) {
            double from = stretches.get(next).fromBytes();
            double to = stretches.get(next++).toBytes();
            while (next < stretches.size() && stretches.get(next).fromBytes() == to) {
                to = stretches.get(next++).toBytes();
            }
            pen.strokeArc(
                    ring.centerX() - radius,
                    ring.centerY() - radius,
                    2 * radius,
                    2 * radius,
                    90 - ring.angleOf(from),
                    ring.angleOf(from) - ring.angleOf(to),
                    ArcType.OPEN);
        }
    }
}

package cdclab.ui.chart;

import cdclab.lab.view.Trends;
import cdclab.lab.view.Words;
import cdclab.ui.common.FileExport;
import cdclab.ui.common.Hue;
import cdclab.ui.common.Nodes;
import cdclab.ui.common.Palette;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.NamedArg;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.transform.Scale;
import org.jfree.chart.fx.ChartCanvas;

/** A titled chart of readings in the order in which they were taken. While work goes on it is redrawn only a few times a second. */
public final class TrendChart extends VBox {
    private static final javafx.util.Duration SHORTEST_INTERVAL = javafx.util.Duration.millis(250);

    private final Palette palette = new Palette(this::requestRedraw);
    private final FlowPane heading = new FlowPane();
    private final Label title;
    private final Pane area = new Pane();
    private final PauseTransition rest = new PauseTransition(SHORTEST_INTERVAL);

    private List<Trends.Reading> readings = List.of();
    private List<Series> series = List.of();
    private boolean stale;

    public TrendChart(@NamedArg("title") String titleText) {
        title = Nodes.label(titleText, "chart-title");
        getStyleClass().add("trend-chart");
        heading.getStyleClass().add("chart-heading");
        heading.getChildren().add(title);
        area.setMinSize(0, 0);
        area.setPrefSize(0, 0);
        setVgrow(area, Priority.ALWAYS);
        getChildren().addAll(heading, area, palette);
        area.layoutBoundsProperty().addListener((property, old, bounds) -> requestRedraw());
        rest.setOnFinished(rested -> redraw());
        FileExport.offerPicture(this, "chart.png", () -> FileExport.pictureOf(this, paper(), this::drawNow));
    }

    Color paper() {
        return palette.get(Hue.PAPER);
    }

    void drawNow() {
        stale = true;
        redraw();
    }

    public void show(List<Trends.Reading> newReadings, List<Series> newSeries) {
        if (!namesOf(newSeries).equals(namesOf(series))) {
            heading.getChildren()
                    .setAll(Stream.concat(Stream.of(title), newSeries.stream().map(TrendChart::legendOf))
                            .toList());
        }
        readings = newReadings;
        series = newSeries;
        setAccessibleText(title.getText() + ": "
                + newSeries.stream()
                        .filter(line -> !readings.isEmpty() && line.isShown().test(readings.get(readings.size() - 1)))
                        .map(line -> line.name() + " "
                                + Words.bytes(line.bytes().applyAsLong(readings.get(readings.size() - 1))))
                        .collect(Collectors.joining(", ")));
        requestRedraw();
    }

    private static List<String> namesOf(List<Series> lines) {
        return lines.stream().map(Series::name).toList();
    }

    private static Label legendOf(Series line) {
        String glyph = switch (line.look()) {
            case AREA -> "■";
            case LINE -> "—";
            case DASHED -> "- -";
            case DOTS -> "●";
            case TRIANGLES -> "▲";
        };
        Label key = Nodes.label(glyph, "chart-key");
        key.setStyle("-fx-text-fill: " + line.hue().cssName());
        Label label = Nodes.label(line.name(), "chart-legend-label");
        label.setGraphic(key);
        return label;
    }

    private void requestRedraw() {
        if (!stale && rest.getStatus() != Animation.Status.RUNNING) {
            Platform.runLater(this::redraw);
        }
        stale = true;
    }

    private void redraw() {
        if (!stale || area.getWidth() <= 0 || area.getHeight() <= 0) {
            stale = false;
            return;
        }
        stale = false;
        // A canvas that is used again skips its first colour if that was also its last, and draws black.
        ChartCanvas canvas = new ChartCanvas(null);
        canvas.setMouseTransparent(true);
        area.getChildren().setAll(canvas);
        double zoom = Nodes.zoomOf(area);
        canvas.setWidth(area.getWidth() * zoom);
        canvas.setHeight(area.getHeight() * zoom);
        canvas.getTransforms().setAll(new Scale(1 / zoom, 1 / zoom));
        canvas.setChart(new ChartDrawing(palette, (float) zoom).of(readings, series));
        rest.playFromStart();
    }
}

package cdclab.ui.chart;

import cdclab.lab.view.Trends;
import cdclab.lab.view.Words;
import cdclab.ui.common.Background;
import cdclab.ui.common.FileExport;
import cdclab.ui.common.Hue;
import cdclab.ui.common.Nodes;
import cdclab.ui.common.Palette;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.NamedArg;
import javafx.geometry.Bounds;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;

/** A titled chart of readings in the order in which they were taken. It is drawn off the window's thread. */
public final class TrendChart extends VBox {

    private final Palette palette = new Palette(this::requestRedraw);
    private final FlowPane heading = new FlowPane();
    private final Label title;
    private final Pane area = new Pane();
    private final Background drawing = new Background();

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
        area.setMouseTransparent(true);
        FileExport.offerPicture(this, "chart.png", () -> FileExport.pictureOf(this, paper(), this::drawNow));
    }

    Color paper() {
        return palette.get(Hue.PAPER);
    }

    void drawNow() {
        area.getChildren().setAll(picture().get());
    }

    public void show(List<Trends.Reading> newReadings, List<Series> newSeries) {
        if (!namesOf(newSeries).equals(namesOf(series))) {
            heading.getChildren()
                    .setAll(Stream.concat(Stream.of(title), newSeries.stream().map(TrendChart::legendOf))
                            .toList());
        }
        boolean isSame = newReadings.equals(readings)
                && namesOf(newSeries).equals(namesOf(series))
                && lastValuesOf(newSeries).equals(lastValuesOf(series));
        readings = newReadings;
        series = newSeries;
        if (isSame) {
            return;
        }
        setAccessibleText(title.getText() + ": "
                + newSeries.stream()
                        .filter(line -> !readings.isEmpty() && line.isShown().test(readings.get(readings.size() - 1)))
                        .map(line -> line.name() + " "
                                + Words.bytes(line.bytes().applyAsLong(readings.get(readings.size() - 1))))
                        .collect(Collectors.joining(", ")));
        requestRedraw();
    }

    private List<Long> lastValuesOf(List<Series> lines) {
        return readings.isEmpty()
                ? List.of()
                : lines.stream()
                        .map(line -> line.bytes().applyAsLong(readings.get(readings.size() - 1)))
                        .toList();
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
        if (!stale) {
            stale = true;
            Platform.runLater(this::redraw);
        }
    }

    private void redraw() {
        stale = false;
        if (area.getWidth() > 0 && area.getHeight() > 0) {
            drawing.compute(picture(), area.getChildren()::setAll);
        }
    }

    private Supplier<Canvas> picture() {
        ChartDrawing style = new ChartDrawing(palette.copy(), (float) Nodes.zoomOf(area));
        List<Trends.Reading> drawn = readings;
        List<Series> lines = series;
        Bounds size = area.getLayoutBounds();
        return () -> style.draw(drawn, lines, size.getWidth(), size.getHeight());
    }
}

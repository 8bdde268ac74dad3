package cdclab.ui.chart;

import cdclab.engine.core.Writer;
import cdclab.lab.view.Trends;
import cdclab.lab.view.Trends.Occasion;
import cdclab.lab.view.Trends.Reading;
import cdclab.ui.chart.Series.Look;
import cdclab.ui.common.FileExport;
import cdclab.ui.common.Fxml;
import cdclab.ui.common.Hue;
import cdclab.ui.session.Moment;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.layout.GridPane;

/** The four costs of capture, charted. */
public final class ChartsView extends GridPane {
    @FXML
    private TrendChart log;

    @FXML
    private TrendChart backlog;

    @FXML
    private TrendChart tables;

    @FXML
    private TrendChart writers;

    public ChartsView() {
        Fxml.load(this);
    }

    public FileExport.Content asPng() {
        return FileExport.pictureOf(
                this, log.paper(), () -> List.of(log, backlog, tables, writers).forEach(TrendChart::drawNow));
    }

    public void show(Moment moment) {
        List<Reading> readings = moment.trend();
        log.show(
                readings,
                List.of(
                        Series.of("used", Hue.READ, Look.AREA, Reading::logUsedBytes),
                        Series.of("file", Hue.MUTED, Look.DASHED, Reading::logSizeBytes),
                        new Series(
                                "checkpoint",
                                Hue.FREED,
                                Look.DOTS,
                                Reading::logUsedBytes,
                                reading -> reading.occasion() == Occasion.TRUNCATION),
                        new Series(
                                "growth",
                                Hue.DANGER,
                                Look.TRIANGLES,
                                Reading::logSizeBytes,
                                reading -> reading.occasion() == Occasion.GROWTH)));
        backlog.show(
                readings, List.of(Series.of("log held for capture", Hue.WAITING, Look.AREA, Reading::backlogBytes)));
        tables.show(readings, Series.ofTables(moment.subject(), Trends.TableSize::reservedBytes));
        writers.show(
                readings,
                List.of(
                        writtenBy("DML", Hue.INK, Look.LINE, Writer.USER),
                        writtenBy("capture", Hue.ACCENT, Look.AREA, Writer.CAPTURE),
                        writtenBy("cleanup", Hue.DANGER, Look.DASHED, Writer.CLEANUP)));
    }

    private static Series writtenBy(String name, Hue hue, Look look, Writer writer) {
        return Series.of(name, hue, look, reading -> reading.logWritten().getOrDefault(writer, 0L));
    }
}

package cdclab.ui.chart;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Trends;
import cdclab.ui.common.Hue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** One line of a chart: a number of bytes for each reading. */
public record Series(
        String name, Hue hue, Look look, ToLongFunction<Trends.Reading> bytes, Predicate<Trends.Reading> isShown) {
    /** How a series is drawn. */
    public enum Look {
        AREA,
        LINE,
        DASHED,
        DOTS,
        TRIANGLES
    }

    public static Series of(String name, Hue hue, Look look, ToLongFunction<Trends.Reading> bytes) {
        return new Series(name, hue, look, bytes, reading -> true);
    }

    /** A source table against its change tables, by one measure of size. */
    public static List<Series> ofTables(Subject subject, ToLongFunction<Trends.TableSize> measure) {
        List<Series> series = new ArrayList<>();
        List<CaptureInstance> instances = subject.instances();
        for (CaptureInstance instance : instances) {
            series.add(of(
                    instances.size() == 1 ? "change table" : instance.name(),
                    series.isEmpty() ? Hue.ACCENT : Hue.INK,
                    series.isEmpty() ? Look.AREA : Look.LINE,
                    reading -> measure.applyAsLong(reading.sizeOf(instance.changeTableId()))));
        }
        subject.table()
                .ifPresent(table -> series.add(of(
                        "source table",
                        Hue.MUTED,
                        Look.DASHED,
                        reading -> measure.applyAsLong(reading.sizeOf(table.id())))));
        return series;
    }
}

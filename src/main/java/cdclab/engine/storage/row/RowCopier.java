package cdclab.engine.storage.row;

import cdclab.engine.core.Slice;
import java.util.ArrayList;
import java.util.List;

/** Copies columns from the rows of one layout to a builder's, without decoding them, by a plan that is made once. */
public final class RowCopier {
    private final RowLayout from;
    private final RowBuilder builder;
    private final Route[] routes;
    private final Run[] runs;
    /** The bits and the variable columns. */
    private final Route[] singles;

    private boolean marksNoNull;

    /** One column's place in both layouts. It has the same type in both. */
    public record Route(Field source, Field target) {}

    /** Fixed columns that are neighbours in both layouts. */
    private record Run(int from, int to, int length) {}

    /** Nothing else may change these columns of the builder. */
    public RowCopier(RowLayout from, RowBuilder builder, List<Route> routes) {
        this.from = from;
        this.builder = builder;
        this.routes = routes.toArray(new Route[0]);
        List<Run> joined = new ArrayList<>();
        List<Route> others = new ArrayList<>();
        for (Route route : routes) {
            if (route.source.isVariable() || route.source.bitMask() != 0) {
                others.add(route);
            } else {
                extend(joined, new Run(route.source.place(), route.target.place(), route.source.length()));
            }
        }
        runs = joined.toArray(new Run[0]);
        singles = others.toArray(new Route[0]);
    }

    /** Makes whole rows of a layout, every field of which is in {@code from} under the same column id. */
    public static RowCopier between(RowLayout from, RowLayout to) {
        List<Route> routes = new ArrayList<>();
        for (Field target : to.fields()) {
            routes.add(new Route(from.field(target.columnId()), target));
        }
        return new RowCopier(from, new RowBuilder(to), routes);
    }

    public RowBuilder copy(Slice row) {
        boolean isFull = from.hasEveryValue(row);
        if (isFull && marksNoNull) {
            for (Run run : runs) {
                builder.copyFixed(row, run.from, run.to, run.length);
            }
            for (Route route : singles) {
                builder.copyValue(route.target, route.source, row);
            }
        } else {
            for (Route route : routes) {
                builder.copy(route.target, route.source, row);
            }
            marksNoNull = isFull;
        }
        return builder;
    }

    private static void extend(List<Run> runs, Run next) {
        Run last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (last != null && last.from + last.length == next.from && last.to + last.length == next.to) {
            runs.set(runs.size() - 1, new Run(last.from, last.to, last.length + next.length));
        } else {
            runs.add(next);
        }
    }
}

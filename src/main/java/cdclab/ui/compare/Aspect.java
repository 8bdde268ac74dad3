package cdclab.ui.compare;

import cdclab.lab.compare.Figure;
import cdclab.lab.compare.Outcome;
import cdclab.lab.view.Words;
import java.util.List;

/** What the chart can show: one figure, or several that add up. */
enum Aspect {
    LOG_WRITTEN("Log written", Figure.STATEMENT_LOG, Figure.CAPTURE_LOG, Figure.CLEANUP_LOG),
    PEAK_LOG("Peak log", Figure.PEAK_LOG),
    STORAGE("Storage", Figure.STORAGE),
    PROJECTED_LOG("Projected peak log", Figure.LOG_NEEDED),
    PROJECTED_STORAGE("Projected storage", Figure.LARGEST_STORAGE);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<Figure> figures;

    Aspect(String title, Figure... figures) {
        this.title = title;
        this.figures = List.of(figures);
    }

    String title() {
        return title;
    }

    List<Figure> figures() {
        return figures;
    }

    long bytesOf(Outcome outcome) {
        return figures.stream().mapToLong(outcome::bytesOf).sum();
    }

    String inWords(Outcome outcome) {
        return outcome.applies() ? Words.bytes(bytesOf(outcome)) : "cannot apply";
    }
}

package cdclab.lab.compare;

import cdclab.engine.core.SqlType;
import cdclab.lab.sql.MadeUpValues;
import cdclab.lab.view.Words;
import java.util.ArrayList;
import java.util.List;

/** What a reader must know before trusting the figures. */
final class Caveats {
    static final String FOREIGN_KEYS = "foreign keys and their cascades";
    static final String CHECKS = "CHECK constraints";
    static final String TRIGGERS = "its own triggers";

    private Caveats() {}

    /** The most important first. */
    static List<String> of(Specimen specimen, Scenario scenario, SampleSize sample) {
        List<String> caveats = new ArrayList<>(List.of(
                "CPU and latency are not estimated. Left out of "
                        + specimen.table().qualifiedName() + ": "
                        + (specimen.leftOut().isEmpty() ? "nothing." : String.join("; ", specimen.leftOut()) + "."),
                "The known errors are against one published measurement of a narrow table, without CDC and with it."
                        + " Change Tracking and the trigger (*) follow the same rules, but their error is unknown."
                        + " A trigger's row versions in tempdb are not counted.",
                "The workload's peak is with no log freed until capture has caught up. The projected peak is the worse of"
                        + " the outage with its catch-up, and a whole cleanup between two log backups.",
                "Each design ran " + Words.count(sample.changes(), "change") + " on a freshly built copy with "
                        + Words.count(sample.rows(), "row") + ", "
                        + (specimen.rowsAtHand() > 0
                                ? "drawn from the table's own and given new keys"
                                : "all generated")
                        + (sample.changes() == scenario.changes()
                                ? "."
                                : "; the figures are scaled to " + Words.number(scenario.changes()) + ".")));
        if (sample.isCoarseFor(scenario)) {
            caveats.add("The table's key or its long rows allow only a small sample, so the figures are rough.");
        }
        long guessed = Specimen.columnsWithLength(specimen.table()).stream()
                .filter(column -> !specimen.lengths().containsKey(column.id()) && specimen.rowsAtHand() == 0)
                .count();
        if (guessed > 0) {
            caveats.add("No average length was given for " + Words.count(guessed, "column") + ", so "
                    + MadeUpValues.usualLength(SqlType.NVARCHAR_MAX)
                    + " is assumed, or the declared length if that is less.");
        }
        if (specimen.table().columns().stream().anyMatch(column -> column.type().isLarge())) {
            caveats.add("The log of large values that leave the row was not checked against a server.");
        }
        return caveats;
    }
}

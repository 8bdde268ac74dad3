package cdclab.ui.session;

import cdclab.engine.sql.runtime.Output;

/** The sentence under the tape. */
public record Narration(String text, boolean isProblem) {
    /** The lab's own words for an error where it has some, since SQL Server's are in Messages anyway. */
    static Narration of(Output.Failure failure) {
        return new Narration("Error " + failure.number() + ". " + failure.help().orElse(failure.text()), true);
    }
}

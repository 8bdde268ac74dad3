package cdclab.lesson;

import java.util.List;

/** What a step asks of the learner. */
public sealed interface Challenge {
    int line();

    /** The question or the task, without the SQL that judges it. */
    Passage text();

    /**
     * A question that the step's real outcome settles.
     *
     * @param answer the index of the choice that the author marked
     * @param query gives the outcome, where the step's own SQL does not
     */
    record Prediction(int line, Passage text, List<Choice> choices, int answer, LessonSql query) implements Challenge {}

    /** One answer to a prediction, and the outcome that would make it right. */
    record Choice(int line, Passage text, Outcome outcome) {}

    /** A state to bring the lab into, by any route. */
    record Goal(int line, Passage text, LessonSql check, Passage hint, Passage solution) implements Challenge {}
}

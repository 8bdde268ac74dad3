package cdclab.lesson;

/**
 * One step of a lesson.
 *
 * @param setUp runs as the step opens
 * @param text holds the SQL that the learner is to run
 * @param why shown once the challenge is over
 */
public record Step(String title, int line, LessonSql setUp, Passage text, Challenge challenge, Passage why) {
    public LessonSql sql() {
        return text.sql();
    }

    /** A prediction has none. */
    public LessonSql solution() {
        return challenge instanceof Challenge.Goal goal ? goal.solution().sql() : LessonSql.NONE;
    }
}

package cdclab.ui.lesson;

import cdclab.lesson.LessonProgress;
import cdclab.lesson.Step;
import cdclab.lesson.Verdict;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How the learner stands with one step.
 *
 * @param startedAfresh whether their own route had left the lab unfit for it
 * @param choice the index of their prediction
 */
record Attempt(
        int index,
        Phase phase,
        boolean startedAfresh,
        OptionalInt choice,
        boolean hintShown,
        boolean solutionShown,
        Verdict verdict) {
    /** Whether the lab is ready for the step. */
    enum Phase {
        SETTING_UP,
        /** The set-up was stopped, or the lab is rewound to before it ended. */
        UNREADY,
        OPEN
    }

    static Attempt at(int index, boolean startedAfresh) {
        return new Attempt(
                index, Phase.SETTING_UP, startedAfresh, OptionalInt.empty(), false, false, new Verdict.NotRun(false));
    }

    /** The prediction is settled, or the goal is met. */
    boolean isOver() {
        return verdict instanceof Verdict.Settled || (verdict instanceof Verdict.Checked checked && checked.isMet());
    }

    boolean waitsForSqlOf(Step step) {
        return verdict instanceof Verdict.NotRun && !step.sql().isEmpty();
    }

    boolean opensAfter(Attempt earlier) {
        return earlier.phase == Phase.SETTING_UP && phase == Phase.OPEN;
    }

    boolean onlyChoosesAfter(Attempt earlier) {
        return choice.isPresent() && equals(earlier.choosing(choice.getAsInt()));
    }

    boolean isFirstCheckAfter(Attempt earlier) {
        return earlier.verdict instanceof Verdict.NotRun && verdict instanceof Verdict.Checked;
    }

    /** What has been seen stays seen. */
    Attempt restarted() {
        return new Attempt(
                index,
                Phase.SETTING_UP,
                false,
                OptionalInt.empty(),
                hintShown,
                solutionShown,
                new Verdict.NotRun(false));
    }

    Attempt in(Phase other) {
        return new Attempt(index, other, startedAfresh, choice, hintShown, solutionShown, verdict);
    }

    Attempt choosing(int chosen) {
        return new Attempt(index, phase, startedAfresh, OptionalInt.of(chosen), hintShown, solutionShown, verdict);
    }

    Attempt withHint() {
        return new Attempt(index, phase, startedAfresh, choice, true, solutionShown, verdict);
    }

    Attempt withSolution() {
        return new Attempt(index, phase, startedAfresh, choice, hintShown, true, verdict);
    }

    Attempt judged(Verdict other) {
        return new Attempt(index, Phase.OPEN, startedAfresh, choice, hintShown, solutionShown, other);
    }

    /** None while it is open, or if no choice came true. An outcome that was seen before choosing counts as shown. */
    Optional<LessonProgress.Result> result() {
        if (verdict instanceof Verdict.Settled settled) {
            if (settled.matching().isEmpty()) {
                return Optional.empty();
            } else if (choice.isEmpty()) {
                return Optional.of(LessonProgress.Result.SHOWN);
            }
            boolean wasRight = settled.matching().contains(choice.getAsInt());
            return Optional.of(wasRight ? LessonProgress.Result.SOLVED : LessonProgress.Result.MISSED);
        }
        return solutionShown
                ? Optional.of(LessonProgress.Result.SHOWN)
                : Optional.of(LessonProgress.Result.SOLVED).filter(solved -> isOver());
    }
}

package cdclab.lesson;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.LabState;
import cdclab.lab.script.ScriptItem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Plays a lesson: each goal must fail before its solution and hold after it, and each prediction's answer must come true. */
public final class LessonChecker {
    private final Rehearsal lab;
    private final Duration timeout;
    private final List<Fault> faults = new ArrayList<>();

    private LessonChecker(Rehearsal lab, Duration timeout) {
        this.lab = lab;
        this.timeout = timeout;
    }

    /** None if the lesson can be read, and holds. */
    public static List<Fault> check(String markdown, Duration timeout) {
        try {
            return check(LessonReader.read(markdown), timeout);
        } catch (FaultyLesson unreadable) {
            return unreadable.faults();
        }
    }

    public static List<Fault> check(Lesson lesson, Duration timeout) {
        LessonChecker checker = new LessonChecker(new Rehearsal(timeout), timeout);
        checker.hold(lesson.setUp());
        lesson.steps().forEach(checker::play);
        return checker.faults;
    }

    /** Whether a step would go as its author meant in a lab that the learner reached by a route of their own. */
    public static boolean fits(Step step, LabState state, Duration timeout) {
        LessonChecker checker = new LessonChecker(Rehearsal.from(state, timeout), timeout);
        checker.play(step);
        return checker.faults.isEmpty();
    }

    private void play(Step step) {
        hold(step.setUp());
        Referee referee = new Referee(step, lab.state(), timeout);
        if (step.challenge() instanceof Challenge.Prediction prediction) {
            playPrediction(step, prediction, referee);
        } else if (step.challenge() instanceof Challenge.Goal goal) {
            hold(step.sql());
            if (referee.check(goal, lab.state()).isMet()) {
                faults.add(new Fault(goal.line(), "the goal is met before its solution has run"));
            }
            hold(step.solution());
            referee.check(goal, lab.state()).conditions().stream()
                    .flatMap(condition -> condition.faults().stream())
                    .forEach(fault -> faults.add(new Fault(fault.line(), "after the solution, " + fault.problem())));
        }
    }

    private void playPrediction(Step step, Challenge.Prediction prediction, Referee referee) {
        Challenge.Choice answer = prediction.choices().get(prediction.answer());
        List<Output> output = new ArrayList<>();
        for (ScriptItem item : step.sql().onFirstConnection()) {
            List<Output> given = lab.run(List.of(item));
            output.addAll(given);
            if (given.stream()
                    .noneMatch(piece -> piece instanceof Output.Failure failure
                            && answer.outcome().isError(failure.number()))) {
                faults.addAll(Rehearsal.faultsOf(item, given));
            }
        }
        Verdict.Settled settled = referee.settle(prediction, lab.state(), output);
        if (!settled.matching().contains(prediction.answer())) {
            faults.add(new Fault(
                    answer.line(),
                    "the marked choice says '" + answer.outcome().spelling() + "', but the engine gave '"
                            + settled.outcome() + "'"));
        }
        settled.matching().stream()
                .filter(index -> index != prediction.answer())
                .forEach(index -> faults.add(new Fault(
                        prediction.choices().get(index).line(),
                        "this choice is not marked, but matches the outcome '" + settled.outcome() + "'")));
    }

    private void hold(LessonSql sql) {
        faults.addAll(lab.hold(sql.onFirstConnection()));
    }
}

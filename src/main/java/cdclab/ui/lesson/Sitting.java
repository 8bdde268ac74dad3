package cdclab.ui.lesson;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.Lab;
import cdclab.lab.LabState;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.timeline.Milestone;
import cdclab.lesson.Challenge;
import cdclab.lesson.Lesson;
import cdclab.lesson.LessonChecker;
import cdclab.lesson.LessonProgress;
import cdclab.lesson.Referee;
import cdclab.lesson.Step;
import cdclab.lesson.Verdict;
import cdclab.ui.common.Background;
import cdclab.ui.session.Bench;
import cdclab.ui.session.Work;
import cdclab.ui.session.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** One lesson being taken, on a bench of its own. It sets each step up, and has it judged whenever the lab comes to rest. */
final class Sitting {
    /** For any one batch of a check, so that an endless one cannot hold up the next. */
    static final Duration CHECK_TIMEOUT = Duration.ofSeconds(60);

    final Lesson lesson;
    final Bench bench;

    private final LessonProgress progress;
    private final ReadOnlyObjectWrapper<Attempt> attempt;
    private final Background judging = Background.forLongWork();
    /** What has been printed since the step's own SQL began. */
    private final List<Output> output = new ArrayList<>();

    private Optional<Opening> opening = Optional.empty();
    /** Counts set-ups and rewinds past them, so that what was begun earlier can tell that it is stale. */
    private int turn;

    private record Opening(Milestone milestone, Referee referee) {}

    Sitting(Lesson lesson, Workspace workspace, LessonProgress progress) {
        this.lesson = lesson;
        this.progress = progress;
        bench = workspace.newBench(listener -> new Lab(Lesson.START, listener));
        attempt = new ReadOnlyObjectWrapper<>(Attempt.at(0, false));
        bench.setOutputListener(output::addAll);
        bench.setRestListener(this::judge);
    }

    ReadOnlyObjectProperty<Attempt> attempt() {
        return attempt.getReadOnlyProperty();
    }

    Step step() {
        return lesson.steps().get(attempt.get().index());
    }

    boolean waitsForChoice() {
        return step().challenge() instanceof Challenge.Prediction
                && attempt.get().choice().isEmpty();
    }

    /** Opens a step in the lab that the solutions give. */
    void jumpTo(int index) {
        setUpAfresh(Attempt.at(index, false));
    }

    /** Carries on from the learner's own lab, if they finished the step and left it fit for the next. */
    void next() {
        int index = attempt.get().index() + 1;
        if (!attempt.get().isOver() || bench.busy().get()) {
            jumpTo(index);
            return;
        }
        Step next = lesson.steps().get(index);
        // While the clock runs, the latest state may be from the middle of a job.
        LabState state = bench.settled().state();
        int thisTurn = begin(Attempt.at(index, false));
        judging.compute(() -> LessonChecker.fits(next, state, CHECK_TIMEOUT), fits -> {
            if (thisTurn == turn && fits) {
                setUp(next.setUp().onFirstConnection());
            } else if (thisTurn == turn) {
                setUpAfresh(Attempt.at(index, true));
            }
        });
    }

    void restart() {
        Attempt again = attempt.get().restarted();
        opening.ifPresentOrElse(
                start -> {
                    begin(again);
                    bench.travel(now -> start.milestone);
                    setUp(List.of());
                },
                () -> setUpAfresh(again));
    }

    void choose(int choice) {
        attempt.set(attempt.get().choosing(choice));
    }

    void showHint() {
        attempt.set(attempt.get().withHint());
    }

    void showSolution() {
        update(attempt.get().withSolution());
    }

    private void setUpAfresh(Attempt fresh) {
        begin(fresh);
        bench.travel(now -> now.present().line().get(0));
        setUp(lesson.scriptTo(fresh.index()));
    }

    private int begin(Attempt fresh) {
        bench.stop();
        opening = Optional.empty();
        progress.setPlace(lesson, lesson.steps().get(fresh.index()));
        attempt.set(fresh);
        return ++turn;
    }

    private void setUp(List<ScriptItem> script) {
        int thisTurn = turn;
        bench.submit(new Work(script, printed -> {}, completed -> {
            if (thisTurn == turn) {
                output.clear();
                opening = Optional.of(new Opening(
                                bench.whereabouts().present(),
                                new Referee(step(), bench.state().getValue(), CHECK_TIMEOUT)))
                        .filter(made -> completed);
                attempt.set(attempt.get().in(completed ? Attempt.Phase.OPEN : Attempt.Phase.UNREADY));
            }
        }));
    }

    private void judge() {
        if (opening.isEmpty() || attempt.get().isOver()) {
            return;
        }
        Opening start = opening.get();
        if (!bench.whereabouts().present().line().contains(start.milestone)) {
            // A verdict that is on its way would open the step again.
            turn++;
            attempt.set(attempt.get().in(Attempt.Phase.UNREADY));
            return;
        }
        int thisTurn = turn;
        LabState state = bench.state().getValue();
        List<Output> heard = List.copyOf(output);
        judging.compute(() -> start.referee.judge(state, heard), verdict -> {
            if (thisTurn != turn || attempt.get().isOver()) {
                return;
            }
            // What was printed before the step's SQL began has no say in a prediction, and a goal needs none of it.
            if (!verdict.equals(new Verdict.NotRun(true)) && output.equals(heard)) {
                output.clear();
            }
            update(attempt.get().judged(verdict));
        });
    }

    private void update(Attempt changed) {
        changed.result().ifPresent(result -> progress.record(lesson, step(), result));
        attempt.set(changed);
    }
}

package cdclab.ui.session;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.Lsn;
import cdclab.lab.Lab;
import cdclab.lab.LabListener;
import cdclab.lab.LabState;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.timeline.Milestone;
import cdclab.lab.timeline.Whereabouts;
import cdclab.lab.view.ButtonScripts;
import cdclab.lab.view.Follower;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Trail;
import cdclab.lab.view.Trends;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The lab as the window has it: the latest moment, what is selected in it, and the verbs that act on it. */
public final class Workspace implements AutoCloseable {
    private final LabThread lab;
    private final Follower follower = new Follower();
    private final Storyteller storyteller = new Storyteller();
    private final Appearance appearance = new Appearance();
    private final ReadOnlyObjectWrapper<Whereabouts> whereabouts = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Moment> moment = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Moment> tick = new ReadOnlyObjectWrapper<>();

    private final ReadOnlyIntegerWrapper pendingWork = new ReadOnlyIntegerWrapper();
    private final ObjectProperty<ClockSpeed> speed = new SimpleObjectProperty<>(ClockSpeed.PAUSED);
    private final StringProperty connection = new SimpleStringProperty(Lab.FIRST_CONNECTION);
    private final ObjectProperty<Trail> trail = new SimpleObjectProperty<>(Trail.NONE);
    private final ObjectProperty<Optional<Lsn>> selectedCommit = new SimpleObjectProperty<>(Optional.empty());
    private final IntegerProperty chosenChangeTable = new SimpleIntegerProperty();
    private final BooleanProperty previewsCheckpoint = new SimpleBooleanProperty();
    private final BooleanProperty pinned = new SimpleBooleanProperty();
    private Map<Integer, List<Trends.Reading>> trends = Map.of();
    /** Where a scrub has got to by now; those that it passed on the way are skipped. */
    private final AtomicReference<Milestone> destination = new AtomicReference<>();

    private Consumer<Detail> detailOpener = detail -> {};

    public Workspace(Function<LabListener, Lab> newLab) {
        lab = new LabThread(newLab, Platform::runLater, this::receive, storyteller::say);
        Update initial = lab.initial();
        whereabouts.set(initial.whereabouts());
        show(initial.state(), List.of(), false);
        speed.addListener((property, old, chosen) -> lab.setSpeed(chosen));
        connection.addListener(changed -> refresh());
        pinned.addListener((property, old, isPinned) -> follower.setPinned(isPinned));
    }

    /** Changes whenever anything but the time does. */
    public ReadOnlyObjectProperty<Moment> moment() {
        return moment.getReadOnlyProperty();
    }

    /** Changes with the moment, and as the clock runs too. */
    public ReadOnlyObjectProperty<Moment> tick() {
        return tick.getReadOnlyProperty();
    }

    public Subject subject() {
        return tick.get().subject();
    }

    public ReadOnlyObjectProperty<Narration> narration() {
        return storyteller.narration.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Whereabouts> whereabouts() {
        return whereabouts.getReadOnlyProperty();
    }

    public Appearance appearance() {
        return appearance;
    }

    public BooleanExpression busy() {
        return pendingWork.greaterThan(0);
    }

    public ObjectProperty<ClockSpeed> speed() {
        return speed;
    }

    /** The connection whose editor is in front. */
    public StringProperty connection() {
        return connection;
    }

    /** What is being followed. */
    public ObjectProperty<Trail> trail() {
        return trail;
    }

    /** The commit of the change that is selected. */
    public ObjectProperty<Optional<Lsn>> selectedCommit() {
        return selectedCommit;
    }

    /** Of a table's two change tables, the id of the one to show in detail. */
    public IntegerProperty chosenChangeTable() {
        return chosenChangeTable;
    }

    public Optional<CaptureInstance> chosenInstance() {
        List<CaptureInstance> instances = subject().instances();
        return instances.stream()
                .filter(instance -> instance.changeTableId() == chosenChangeTable.get())
                .findFirst()
                .or(() -> instances.stream().findFirst());
    }

    public BooleanProperty previewsCheckpoint() {
        return previewsCheckpoint;
    }

    /** Whether the stage stays on its table, rather than following the last one written. */
    public BooleanProperty pinned() {
        return pinned;
    }

    public void watch(int databaseId, OptionalInt tableId) {
        follower.pick(databaseId, tableId);
        refresh();
    }

    /** Brings a lower tab to the front. */
    public void open(Detail detail) {
        detailOpener.accept(detail);
    }

    public void setDetailOpener(Consumer<Detail> opener) {
        detailOpener = opener;
    }

    public void say(String sentence) {
        storyteller.say(sentence);
    }

    public void submit(Work work) {
        pendingWork.set(pendingWork.get() + 1);
        lab.submit(work);
    }

    /** Does what a button asks. An error of it shows in the narration. */
    public void press(List<ScriptItem> items) {
        submit(new Work(items, output -> {}, completed -> {}));
    }

    public void press(LabCommand command) {
        press(List.of(ButtonScripts.command(command)));
    }

    /** Runs a button's T-SQL in the watched database. */
    public void press(String sql) {
        press(ButtonScripts.inDatabase(subject().database(), sql));
    }

    /** Rewinds, or goes forward again, to a milestone of any future. */
    public void goTo(Milestone milestone) {
        destination.set(milestone);
        travel(now -> Objects.requireNonNull(destination.get()));
    }

    /** Goes so many milestones along the present future, or as far as it reaches. */
    public void goBy(int steps) {
        if (steps > 0 && !whereabouts.get().isInThePast()) {
            return;
        }
        travel(now -> now.tip()
                .line()
                .get(Math.max(0, Math.min(now.tip().number(), now.present().number() + steps))));
    }

    public void stop() {
        lab.stop();
    }

    @Override
    public void close() {
        lab.close();
    }

    private void travel(Function<Whereabouts, Milestone> choice) {
        pendingWork.set(pendingWork.get() + 1);
        lab.travel(choice);
    }

    private void receive(Update update) {
        trends = update.trends();
        whereabouts.set(update.whereabouts());
        boolean byClock = update.cause() instanceof Update.Clock;
        if (!byClock) {
            trail.set(
                    update.cause() instanceof Update.Travel
                                    || update.events().stream().anyMatch(EngineEvent.RowsWritten.class::isInstance)
                            ? Trail.NONE
                            : trail.get());
        }
        if (byClock && update.events().isEmpty() && onlyTimePassed(update.state())) {
            tick.set(momentOf(update.state(), List.of(), false));
        } else {
            show(update.state(), update.events(), update.completed().isEmpty());
        }
        storyteller.hear(update, subject());
        if (update.completed().isPresent() && !byClock) {
            pendingWork.set(pendingWork.get() - 1);
        }
        if (update.cause() instanceof Work work) {
            work.output().accept(update.output());
            update.completed().ifPresent(work.done());
        }
    }

    private boolean onlyTimePassed(LabState state) {
        Subject shown = moment.get().subject();
        return state.server()
                .state()
                .storage()
                .find(shown.database().id())
                .filter(database -> database.log().end() == shown.log().end())
                .isPresent();
    }

    private void refresh() {
        show(tick.get().state(), List.of(), false);
    }

    private void show(LabState state, List<EngineEvent> events, boolean isFleeting) {
        Moment next = momentOf(state, events, isFleeting);
        if (moment.get() != null && !next.subject().isSameTableAs(moment.get().subject())) {
            trail.set(Trail.NONE);
        }
        tick.set(next);
        moment.set(next);
    }

    private Moment momentOf(LabState state, List<EngineEvent> events, boolean isFleeting) {
        Subject subject = follower.follow(state.server().state(), connection.get(), events);
        int id = subject.database().id();
        return new Moment(
                state,
                subject,
                events.stream().filter(event -> event.databaseId() == id).toList(),
                trends.getOrDefault(id, List.of()),
                isFleeting);
    }
}

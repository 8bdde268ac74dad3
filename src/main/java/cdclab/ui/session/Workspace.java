package cdclab.ui.session;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.Lsn;
import cdclab.engine.sql.runtime.Output;
import cdclab.lab.Lab;
import cdclab.lab.LabListener;
import cdclab.lab.LabState;
import cdclab.lab.script.LabCommand;
import cdclab.lab.script.ScriptItem;
import cdclab.lab.timeline.Milestone;
import cdclab.lab.timeline.Whereabouts;
import cdclab.lab.view.ButtonScripts;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Trail;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The lab as the window has it: the latest moment, what is selected in it, and the verbs that act on it. */
public final class Workspace implements AutoCloseable {
    private final ReadOnlyObjectWrapper<Bench> bench = new ReadOnlyObjectWrapper<>();
    private final List<Bench> openBenches = new ArrayList<>();
    private final Storyteller storyteller = new Storyteller();
    private final Appearance appearance = new Appearance();
    private final ReadOnlyObjectWrapper<Whereabouts> whereabouts = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Moment> moment = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyObjectWrapper<Moment> tick = new ReadOnlyObjectWrapper<>();

    private final BooleanProperty busy = new SimpleBooleanProperty();
    private final ObjectProperty<ClockSpeed> speed = new SimpleObjectProperty<>(ClockSpeed.PAUSED);
    private final StringProperty connection = new SimpleStringProperty(Lab.FIRST_CONNECTION);
    private final ObjectProperty<Trail> trail = new SimpleObjectProperty<>(Trail.NONE);
    private final ObjectProperty<Optional<Lsn>> selectedCommit = new SimpleObjectProperty<>(Optional.empty());
    private final IntegerProperty chosenChangeTable = new SimpleIntegerProperty();
    private final BooleanProperty previewsCheckpoint = new SimpleBooleanProperty();
    private final BooleanProperty pinned = new SimpleBooleanProperty();

    /** Where a scrub has got to by now; those that it passed on the way are skipped. */
    private final AtomicReference<Milestone> destination = new AtomicReference<>();

    private Consumer<Detail> detailOpener = detail -> {};

    private Consumer<List<Output>> faultListener = faults -> {};

    public Workspace(Function<LabListener, Lab> newLab) {
        switchTo(newBench(newLab));
        speed.addListener((property, old, chosen) -> runClockAt(chosen));
        connection.addListener(changed -> refresh());
        pinned.addListener((property, old, isPinned) -> bench.get().follower.setPinned(isPinned));
    }

    /** The bench that the panels show. */
    public ReadOnlyObjectProperty<Bench> bench() {
        return bench.getReadOnlyProperty();
    }

    /** It stands aside, with its clock paused, until it is switched to. It can be given work meanwhile. */
    public Bench newBench(Function<LabListener, Lab> newLab) {
        Bench made = new Bench(newLab, this::receive, storyteller::say);
        openBenches.add(made);
        made.closed().addListener(closed -> openBenches.remove(made));
        return made;
    }

    /** Sets the shown bench aside, where its clock waits, and shows another. */
    public void switchTo(Bench other) {
        Optional.ofNullable(bench.get()).ifPresent(left -> left.lab.setSpeed(ClockSpeed.PAUSED));
        ClockSpeed itsSpeed = other.speed;
        bench.set(other);
        busy.bind(other.busy());
        pinned.set(other.follower.isPinned());
        trail.set(Trail.NONE);
        selectedCommit.set(Optional.empty());
        storyteller.forget();
        whereabouts.set(other.whereabouts());
        refresh();
        speed.set(itsSpeed);
        runClockAt(itsSpeed);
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
        return busy;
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
        bench.get().follower.pick(databaseId, tableId);
        refresh();
    }

    /** Brings a lower tab to the front. */
    public void open(Detail detail) {
        detailOpener.accept(detail);
    }

    public void setDetailOpener(Consumer<Detail> opener) {
        detailOpener = opener;
    }

    /** Hears of internal faults that no editor's run has met: those of a button, a job or a rewind. */
    public void setFaultListener(Consumer<List<Output>> listener) {
        faultListener = listener;
    }

    public void say(String sentence) {
        storyteller.say(sentence);
    }

    public void submit(Work work) {
        bench.get().submit(work);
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
        bench.get().travel(now -> Objects.requireNonNull(destination.get()));
    }

    /** Goes so many milestones along the present future, or as far as it reaches. */
    public void goBy(int steps) {
        if (steps > 0 && !whereabouts.get().isInThePast()) {
            return;
        }
        bench.get()
                .travel(now -> now.tip()
                        .line()
                        .get(Math.max(
                                0, Math.min(now.tip().number(), now.present().number() + steps))));
    }

    public void stop() {
        bench.get().stop();
    }

    @Override
    public void close() {
        List.copyOf(openBenches).forEach(Bench::close);
    }

    private void runClockAt(ClockSpeed chosen) {
        bench.get().speed = chosen;
        bench.get().lab.setSpeed(chosen);
    }

    private void receive(Bench from, Update update) {
        if (!from.equals(bench.get())) {
            return;
        }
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
            tick.set(momentOf(update.state(), List.of(), update.arrival()));
        } else {
            show(update.state(), update.events(), update.arrival());
        }
        storyteller.hear(update, subject());
        List<Output> faults = update.output().stream()
                .filter(piece -> piece instanceof Output.Failure failure
                        && failure.details().isPresent())
                .toList();
        if (!faults.isEmpty() && !(update.cause() instanceof Work work && work.isTyped())) {
            faultListener.accept(faults);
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
        Update latest = bench.get().latest();
        show(
                latest.state(),
                List.of(),
                latest.completed().isEmpty() ? Moment.Arrival.FLEETING : Moment.Arrival.AWAITED);
    }

    private void show(LabState state, List<EngineEvent> events, Moment.Arrival arrival) {
        Moment next = momentOf(state, events, arrival);
        if (moment.get() != null && !next.subject().isSameTableAs(moment.get().subject())) {
            trail.set(Trail.NONE);
        }
        tick.set(next);
        moment.set(next);
    }

    private Moment momentOf(LabState state, List<EngineEvent> events, Moment.Arrival arrival) {
        Subject subject = bench.get().follower.follow(state.server().state(), connection.get(), events);
        int id = subject.database().id();
        return new Moment(
                state,
                subject,
                events.stream().filter(event -> event.databaseId() == id).toList(),
                bench.get().latest().trends().getOrDefault(id, List.of()),
                arrival);
    }
}

package cdclab.ui.stage;

import cdclab.engine.cdc.ChangeTable;
import cdclab.engine.core.EngineEvent;
import cdclab.engine.core.EngineEvent.RowCounts;
import cdclab.engine.log.LogScale;
import cdclab.lab.view.Holdup;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Trail;
import cdclab.lab.view.Trends;
import cdclab.lab.view.Words;
import cdclab.ui.chart.Series;
import cdclab.ui.chart.TrendChart;
import cdclab.ui.common.FileExport;
import cdclab.ui.common.Fxml;
import cdclab.ui.common.Nodes;
import cdclab.ui.prose.RichText;
import cdclab.ui.ring.RingLegend;
import cdclab.ui.ring.RingView;
import cdclab.ui.session.Detail;
import cdclab.ui.session.Moment;
import cdclab.ui.session.Narration;
import cdclab.ui.session.Paced;
import cdclab.ui.session.Workspace;
import cdclab.ui.tape.TapeView;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.geometry.Point2D;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Reads left to right, as a change travels. */
public final class StageView extends VBox {
    private static final double LEAST_HEIGHT_FOR_WHOLE_CARDS = 420;
    private static final double LEGIBLE_RING_WIDTH = 395;
    private static final double USUAL_RING_SHARE = 0.41;
    private static final double LARGEST_RING_SHARE = 0.5;
    private static final double SOURCE_SHARE_OF_TABLES = 0.41;
    private static final String TO_LOG = "to-log";
    private static final String TO_CHANGES = "to-changes";

    private final Workspace workspace;
    private final SourcePanel source;
    private final ChangePanel firstChanges;
    private final ChangePanel secondChanges;
    private final TapeView tape;
    private final RingView ring;
    private final Flights flights = new Flights();

    @FXML
    private GridPane columns;

    @FXML
    private VBox sourceColumn;

    @FXML
    private VBox ringColumn;

    @FXML
    private VBox changeColumn;

    @FXML
    private VBox tapeBand;

    @FXML
    private RingLegend legend;

    @FXML
    private Hyperlink why;

    @FXML
    private Label logCaption;

    @FXML
    private TrendChart sizeChart;

    @FXML
    private RichText narration;

    @FXML
    private Region narrationRoom;

    @FXML
    private HBox ringFooter;

    private final ObservableValue<Moment> sourceMoments;
    private final ObservableValue<Moment> changeMoments;
    private boolean isTight;

    public StageView(Workspace workspace) {
        this.workspace = workspace;
        Fxml.load(this);
        source = new SourcePanel(workspace);
        firstChanges = new ChangePanel(workspace);
        secondChanges = new ChangePanel(workspace);
        tape = new TapeView(workspace);
        ring = new RingView(workspace);
        firstChanges.grid.setId("changes");
        tape.setId("tape");
        Stream.of(source, ring, firstChanges, secondChanges).forEach(part -> setVgrow(part, Priority.ALWAYS));
        sourceColumn.getChildren().add(0, source);
        ringColumn.getChildren().add(0, ring);
        changeColumn.getChildren().addAll(0, List.of(firstChanges, secondChanges));
        tapeBand.getChildren().add(0, tape);
        getChildren().add(flights);
        sizeChart.prefHeightProperty().bind(changeColumn.heightProperty().multiply(0.36));
        heightProperty().addListener((property, old, height) -> fitTape());
        columns.widthProperty().subscribe(width -> shareWidth(width.doubleValue()));
        why.setOnAction(clicked -> workspace.open(Detail.REUSE));

        sourceMoments = Paced.of(workspace.moment());
        changeMoments = Paced.of(workspace.moment());
        sourceMoments.subscribe(this::showSource);
        changeMoments.subscribe(this::showChanges);
        workspace.moment().subscribe((old, moment) -> {
            if (!moment.isFleeting()
                    && getScene() != null
                    && !workspace.appearance().reducedMotion().get()) {
                launchFlights(moment);
            }
        });
        workspace.trail().subscribe((old, trail) -> showAgain());
        workspace.narration().subscribe(this::narrate);
        workspace
                .previewsCheckpoint()
                .addListener((property, old, previews) -> narrate(
                        previews
                                ? new Narration(Holdup.checkpointPreview(workspace.subject()), false)
                                : workspace.narration().get()));
    }

    public FileExport.Content ringPicture() {
        return ring.asPng();
    }

    /** With little room, the ring and the rows stay and their captions go. */
    public void setTight(boolean tight) {
        isTight = tight;
        Stream.of(legend, ringFooter).forEach(caption -> Nodes.setShown(caption, !tight));
        fitTape();
        showAgain();
    }

    /** In a narrow stage the tables give way, since they can scroll and the ring cannot. */
    private void shareWidth(double width) {
        double ringShare = Math.max(USUAL_RING_SHARE, Math.min(LARGEST_RING_SHARE, LEGIBLE_RING_WIDTH / width));
        double sourceShare = (1 - ringShare) * SOURCE_SHARE_OF_TABLES;
        List<Double> shares = List.of(sourceShare, ringShare, 1 - ringShare - sourceShare);
        for (int column = 0; column < shares.size(); column++) {
            columns.getColumnConstraints().get(column).setPercentWidth(100 * shares.get(column));
        }
    }

    /** In a low stage, the ring gets the room of the cards' last line. */
    private void fitTape() {
        tape.setTight(isTight || getHeight() < LEAST_HEIGHT_FOR_WHOLE_CARDS);
    }

    private void showAgain() {
        showSource(sourceMoments.getValue());
        showChanges(changeMoments.getValue());
    }

    private void showSource(Moment moment) {
        Subject subject = moment.subject();
        source.show(moment, workspace.trail().get());
        legend.show(subject);
        logCaption.setText((subject.log().file().scale() == LogScale.CLASSROOM ? "Classroom log · " : "")
                + subject.database().keeper().recoveryModel() + " · "
                + Words.count(subject.log().file().ring().vlfs().size(), "VLF"));
    }

    private void showChanges(Moment moment) {
        Subject subject = moment.subject();
        Trail followed = workspace.trail().get();
        List<ChangeTable> tables = subject.instances().stream()
                .flatMap(instance -> subject.cdc().changeTableOf(instance).stream())
                .toList();
        if (tables.isEmpty()) {
            firstChanges.showNone(subject);
        } else {
            firstChanges.show(moment, tables.get(0), followed);
        }
        // A second instance takes the chart's place; the Charts tab still has both.
        Nodes.setShown(secondChanges, tables.size() > 1);
        Nodes.setShown(sizeChart, tables.size() == 1 && !isTight);
        if (tables.size() > 1) {
            secondChanges.show(moment, tables.get(1), followed);
        } else if (tables.size() == 1) {
            sizeChart.show(moment.trend(), Series.ofTables(subject, Trends.TableSize::rowBytes));
        }
    }

    private void narrate(Narration sentence) {
        // While sentences come by themselves, their lengths must not make the stage jump.
        narrationRoom.setPrefHeight(
                workspace.tick().get().arrival() == Moment.Arrival.AWAITED ? 0 : narration.getHeight());
        narration.setText(sentence.text());
        Nodes.setVariant(narration, "tone-", sentence.isProblem() ? "problem" : "plain");
    }

    /** What the clock brings about waits for a flight to land, or no flight would ever be seen to. */
    private void launchFlights(Moment moment) {
        Predicate<String> isClear = route -> moment.arrival() == Moment.Arrival.AWAITED || !flights.isInTheAir(route);
        Optional<RowCounts> written = moment.events(EngineEvent.RowsWritten.class).stream()
                .map(EngineEvent.RowsWritten::rows)
                .reduce(RowCounts::plus);
        written.filter(rows -> isClear.test(TO_LOG))
                .ifPresent(rows -> flights.fly(
                        TO_LOG,
                        wordsForWrite(rows),
                        sideOf(source.grid, 1, 0.35),
                        ring.localToScene(ring.edge(-1)),
                        javafx.util.Duration.ZERO));
        moment.events(EngineEvent.ChangesCaptured.class).stream()
                .findFirst()
                .filter(captured -> isClear.test(TO_CHANGES))
                .ifPresent(captured -> flights.fly(
                        TO_CHANGES,
                        wordsForImages(captured.changes()),
                        ring.localToScene(ring.edge(1)),
                        sideOf(firstChanges.grid, 0, 0.85),
                        written.isPresent() ? Flights.FLIGHT : javafx.util.Duration.ZERO));
    }

    private static Point2D sideOf(Region node, double across, double down) {
        return node.localToScene(node.getWidth() * across, node.getHeight() * down);
    }

    private static String wordsForWrite(RowCounts rows) {
        return rows.total() > 1
                ? Words.count(rows.total(), "row")
                : rows.inserted() == 1 ? "insert" : rows.updated() == 1 ? "update" : "delete";
    }

    private static String wordsForImages(RowCounts changes) {
        return changes.total() > 1
                ? Words.count(changes.total() + changes.updated(), "row")
                : changes.inserted() == 1 ? "2 insert" : changes.updated() == 1 ? "3 → 4" : "1 delete";
    }
}

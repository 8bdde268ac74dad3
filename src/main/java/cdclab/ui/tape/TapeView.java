package cdclab.ui.tape;

import cdclab.engine.core.EngineEvent;
import cdclab.engine.log.LogRecord;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.TransactionLog;
import cdclab.lab.view.LsnRange;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Tape;
import cdclab.lab.view.TapeCard;
import cdclab.lab.view.Trail;
import cdclab.ui.common.Nodes;
import cdclab.ui.session.Detail;
import cdclab.ui.session.Paced;
import cdclab.ui.session.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.animation.Interpolator;
import javafx.animation.KeyFrame;
import javafx.animation.KeyValue;
import javafx.animation.Timeline;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.shape.Polygon;

/** Lays the cards out in a row, and slides the pointer between them. A click follows a record and its transaction. */
public final class TapeView extends Region {
    private static final double NARROWEST_CARD = 116;
    private static final double GAP = 9;
    private static final double CAPTION_HEIGHT = 19;
    private static final double CARD_HEIGHT = 62;
    private static final double TIGHT_CARD_HEIGHT = 43;

    private final Workspace workspace;

    private final List<CardView> views = new ArrayList<>();
    private final Label caption = Nodes.label("", "pointer-caption");
    private final Tooltip tooltip = Nodes.tooltip("");
    private final Polygon pointer = new Polygon();

    /** How many cards lie before the pointer; between whole numbers while it slides. */
    private final DoubleProperty pointerPlace = new SimpleDoubleProperty();

    private Timeline sliding = new Timeline();
    private List<TapeCard> cards = List.of();
    private Subject shown;

    /** A followed record that is too far from the pointer for both to show. */
    private Optional<Lsn> visited = Optional.empty();

    private double cardHeight;

    public TapeView(Workspace workspace) {
        this.workspace = workspace;

        shown = workspace.subject();
        setId("tape");
        pointer.getStyleClass().add("pointer");
        getChildren().addAll(pointer, caption);
        setTight(false);
        pointer.setManaged(false);
        caption.setManaged(false);
        pointerPlace.addListener((property, old, place) -> placePointer());
        widthProperty().addListener((property, old, width) -> show(false));
        Paced.of(workspace.moment()).addListener((property, old, moment) -> {
            if (!moment.events(EngineEvent.RowsWritten.class).isEmpty()
                    || moment.subject().database().id() != shown.database().id()) {
                // Start afresh, with room ahead of the pointer for the new records.
                cards = List.of();
            }
            if (moment.events(EngineEvent.LogRead.class).stream().anyMatch(EngineEvent.LogRead::byHand)) {
                leaveVisit();
            }
            shown = moment.subject();
            show(!moment.isFleeting()
                    && !moment.events(EngineEvent.LogRead.class).isEmpty());
        });
        workspace.trail().addListener((property, old, trail) -> visit(trail));
    }

    @Override
    protected void layoutChildren() {
        double pitch = (getWidth() + GAP) / capacity();
        for (int i = 0; i < views.size(); i++) {
            views.get(i).resizeRelocate(snapPositionX(i * pitch), CAPTION_HEIGHT, snapSizeX(pitch - GAP), cardHeight);
            views.get(i).setTight(cardHeight < CARD_HEIGHT);
        }
        placePointer();
    }

    private void placePointer() {
        double x = pointerPlace.get() * (getWidth() + GAP) / capacity() - GAP / 2;
        pointer.setLayoutX(x);
        caption.autosize();
        caption.relocate(
                snapPositionX(x + 14 + caption.getWidth() < getWidth() ? x + 14 : x - 14 - caption.getWidth()), 0);
    }

    private int capacity() {
        return Math.max(3, (int) ((getWidth() + GAP) / (NARROWEST_CARD + GAP)));
    }

    /** With little room, a card has two lines instead of three. */
    public void setTight(boolean tight) {
        cardHeight = tight ? TIGHT_CARD_HEIGHT : CARD_HEIGHT;
        double foot = CAPTION_HEIGHT + cardHeight + 3;
        pointer.getPoints().setAll(-7.0, 2.0, 7.0, 2.0, 1.5, 12.0, 1.5, foot, -1.5, foot, -1.5, 12.0);
        setMinHeight(foot + 1);
        setPrefSize(0, foot + 1);
    }

    private void visit(Trail trail) {
        if (cards.stream().noneMatch(card -> trail.touches(rangeOf(card)))) {
            leaveVisit();
            show(false);
            visited = trail.firstRecord(shown)
                    .map(LogRecord::lsn)
                    .filter(lsn -> cards.stream().noneMatch(card -> trail.touches(rangeOf(card))));
        }
        show(false);
    }

    private void leaveVisit() {
        cards = visited.isPresent() ? List.of() : cards;
        visited = Optional.empty();
    }

    private void show(boolean slides) {
        Subject subject = shown;
        Tape tape = new Tape(subject);
        List<TapeCard> earlier = cards;
        long earlierStart = cards.isEmpty() || cards.get(0).from() > tape.pointer()
                ? Tape.NO_START
                : cards.get(0).from();
        cards = visited.flatMap(subject::record)
                .map(record -> tape.cardsAround(record.position(), capacity(), Tape.NO_START))
                .orElseGet(() -> tape.cards(capacity(), earlierStart));
        showCards(subject);
        boolean liesBefore = !cards.isEmpty() && tape.pointer() < cards.get(0).from();
        boolean liesAfter =
                !cards.isEmpty() && tape.pointer() > cards.get(cards.size() - 1).to();
        pointer.setVisible(!liesBefore && !liesAfter);

        boolean captures = subject.reader().isPresent();
        caption.setText((liesBefore ? "← " : "")
                + (captures ? "Capture  " : "Write head  ")
                + subject.log().lsnAt(tape.pointer())
                + (liesAfter ? " →" : ""));
        Nodes.setVariant(this, "pointer-of-", captures ? "capture" : "head");
        long target = cards.stream().filter(card -> card.to() <= tape.pointer()).count();
        sliding.stop();
        if (slides
                && !workspace.appearance().reducedMotion().get()
                && !earlier.isEmpty()
                && !cards.isEmpty()
                && earlier.get(0).from() == cards.get(0).from()) {
            sliding = new Timeline(new KeyFrame(
                    javafx.util.Duration.millis(220), new KeyValue(pointerPlace, target, Interpolator.EASE_BOTH)));
            sliding.play();
        } else {
            pointerPlace.set((double) target);
        }
        placePointer();
        setAccessibleText("Log tape. " + caption.getText() + ". "
                + views.stream()
                        .limit(cards.size())
                        .map(Node::getAccessibleText)
                        .collect(Collectors.joining("; ")));
    }

    private void showCards(Subject subject) {
        while (views.size() < cards.size()) {
            int index = views.size();
            CardView view = new CardView(tooltip);
            view.setOnMouseClicked(click -> follow(cards.get(index)));
            views.add(view);
            getChildren().add(index, view);
            requestLayout();
        }
        Trail trail = workspace.trail().get();
        Optional<LogRecord> selected = trail.firstRecord(subject);
        for (int i = 0; i < views.size(); i++) {
            views.get(i).setVisible(i < cards.size());
            if (i < cards.size()) {
                TapeCard card = cards.get(i);
                views.get(i)
                        .show(
                                card,
                                subject.log().lsnAt(card.from()),
                                trail.touches(rangeOf(card)),
                                selected.filter(record -> card.transactionId() != 0
                                                && record.transactionId() == card.transactionId())
                                        .isPresent());
            }
        }
    }

    private LsnRange rangeOf(TapeCard card) {
        TransactionLog log = shown.log();
        return new LsnRange(log.lsnAt(card.from()), log.lsnAt(card.to() - 1));
    }

    private void follow(TapeCard card) {
        workspace.trail().set(Trail.ofRecords(shown, rangeOf(card)));
        workspace.open(Detail.RECORDS);
    }
}

package cdclab.ui.tape;

import cdclab.engine.log.Lsn;
import cdclab.lab.view.TapeCard;
import cdclab.ui.common.Nodes;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** One card of the tape. */
final class CardView extends VBox {
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass RELATED = PseudoClass.getPseudoClass("related");

    private final Label title = Nodes.label("", "card-title");
    private final Label detail = Nodes.label("", "card-detail");
    private final Label size = Nodes.label("", "card-detail");
    private final Label note = Nodes.label("", "card-note");
    private final HBox footer = new HBox(size, note);
    private String tip = "";

    /** All cards share the tooltip. */
    CardView(Tooltip tooltip) {
        setManaged(false);
        setOnMouseMoved(move -> tooltip.setText(tip));
        Region stripe = new Region();
        stripe.getStyleClass().add("stripe");
        size.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(size, Priority.ALWAYS);
        getStyleClass().add("tape-card");
        getChildren().addAll(stripe, title, detail, footer);
        Tooltip.install(this, tooltip);
    }

    void setTight(boolean tight) {
        Nodes.setShown(footer, !tight);
    }

    /** A related card belongs to the selected one's transaction. */
    void show(TapeCard card, Lsn lsn, boolean selected, boolean related) {
        title.setText(card.title());
        detail.setText(card.detail());
        size.setText(card.size());
        note.setText(
                switch (card.state()) {
                    case HELD -> "held";
                    case UNDONE -> "dropped";
                    case OPEN -> "open";
                    case WAITING, READ, IGNORED -> "";
                });
        Nodes.setState(this, card.state());
        pseudoClassStateChanged(SELECTED, selected);
        pseudoClassStateChanged(RELATED, related && !selected);
        setAccessibleText(card.title() + ", " + card.detail() + ", " + card.size() + ", "
                + card.state().words());
        tip = lsn + "\n" + getAccessibleText();
    }
}

package cdclab.ui.images;

import cdclab.engine.cdc.CapturedColumn;
import cdclab.engine.cdc.ChangeTable;
import cdclab.engine.log.Lsn;
import cdclab.lab.view.ChangeList;
import cdclab.lab.view.ChangeList.Change;
import cdclab.ui.common.Fxml;
import cdclab.ui.common.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** An update mask, bit by bit. The first column is the lowest bit, so the columns read from right to left. */
public final class MaskStrip extends VBox {
    @FXML
    private Label title;

    @FXML
    private Label origin;

    @FXML
    private HBox bits;

    @FXML
    private ScrollPane scrolling;

    @FXML
    private Label note;

    public MaskStrip() {
        Fxml.load(this);
    }

    void show(ImagesViewModel.Listing listing, Change change) {
        ChangeTable table = listing.list().table();
        title.setText("Update mask " + change.mask());
        origin.setText((listing.mode() == ChangeList.Mode.NET ? "Last from" : "From") + " log record "
                + Lsn.of(table.sequenceOf(change.after())));
        List<CapturedColumn> columns = new ArrayList<>(table.columns());
        Collections.reverse(columns);
        bits.getChildren()
                .setAll(columns.stream().map(column -> bitOf(column, change)).toList());
        // In a wide table, bring the first set bit into view.
        IntStream.range(0, columns.size())
                .filter(index -> change.hasBit(columns.get(index)))
                .findFirst()
                .ifPresent(index -> scrolling.setHvalue((double) index / Math.max(1, columns.size() - 1)));

        List<String> notes = new ArrayList<>(
                listing.list().reasonsForNulls(change, listing.subject().table()));
        if (change.mask().isNull()) {
            notes.add("A net insert or delete has no mask.");
        }
        note.setText(String.join(" ", notes));
        Nodes.setShown(note, !notes.isEmpty());
    }

    private static Node bitOf(CapturedColumn column, Change change) {
        boolean isSet = change.hasBit(column);
        HBox bit = new HBox(
                Nodes.label(change.mask().isNull() ? "–" : isSet ? "1" : "0", "bit-value"),
                Nodes.label(column.name(), "bit-name"));
        bit.getStyleClass().addAll("bit", isSet ? "bit-set" : "bit-clear");
        bit.setMinWidth(USE_PREF_SIZE);
        return bit;
    }
}

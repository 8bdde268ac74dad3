package cdclab.ui.ring;

import cdclab.lab.view.Subject;
import cdclab.ui.common.Hue;
import cdclab.ui.common.Nodes;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;

/** What the ring's colours mean. It lists only those that the watched database can show. */
public final class RingLegend extends FlowPane {
    private final Label waiting = entry("Waiting for capture", Hue.WAITING);
    private final Label read = entry("", Hue.READ);
    private final Label reserved = entry("Reserved", Hue.RESERVED);
    private final Label backup = entry("Not backed up", Hue.BACKUP);

    public RingLegend() {
        getStyleClass().add("legend");
        getChildren()
                .addAll(waiting, read, entry("Open transaction", Hue.OPEN), reserved, backup, entry("Free", Hue.FREE));
    }

    public void show(Subject subject) {
        boolean captures = subject.reader().isPresent();
        Nodes.setShown(waiting, captures);
        read.setText(captures ? "Read by capture" : "Written");
        Nodes.setShown(reserved, subject.log().reservedBytes() > 0);
        Nodes.setShown(backup, !subject.database().keeper().truncatesAtCheckpoints());
    }

    private static Label entry(String text, Hue hue) {
        Region swatch = new Region();
        swatch.getStyleClass().add("swatch");
        swatch.setStyle("-fx-background-color: " + hue.cssName());
        return new Label(text, swatch);
    }
}

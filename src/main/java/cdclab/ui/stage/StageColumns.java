package cdclab.ui.stage;

import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;

/** The source table, the ring and the change table. In a narrow stage the tables give way, since they can scroll and the ring cannot. */
public final class StageColumns extends GridPane {
    private static final double LEGIBLE_RING_WIDTH = 395;
    private static final double USUAL_RING_SHARE = 0.41;
    private static final double LARGEST_RING_SHARE = 0.5;
    private static final double SOURCE_SHARE_OF_TABLES = 0.41;

    private final ColumnConstraints source = new ColumnConstraints();
    private final ColumnConstraints ring = new ColumnConstraints();
    private final ColumnConstraints changes = new ColumnConstraints();

    public StageColumns() {
        getColumnConstraints().addAll(source, ring, changes);
        widthProperty().subscribe(width -> share(width.doubleValue()));
    }

    private void share(double width) {
        double percent = 100 * Math.max(USUAL_RING_SHARE, Math.min(LARGEST_RING_SHARE, LEGIBLE_RING_WIDTH / width));
        ring.setPercentWidth(percent);
        source.setPercentWidth((100 - percent) * SOURCE_SHARE_OF_TABLES);
        changes.setPercentWidth((100 - percent) * (1 - SOURCE_SHARE_OF_TABLES));
    }
}

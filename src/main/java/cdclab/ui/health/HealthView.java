package cdclab.ui.health;

import cdclab.ui.session.Moment;
import cdclab.ui.session.Workspace;
import javafx.scene.layout.VBox;

/** Each finding, with the T-SQL that mends it. */
public final class HealthView extends VBox {
    public HealthView(Workspace workspace) {}

    public void show(Moment moment) {}
}

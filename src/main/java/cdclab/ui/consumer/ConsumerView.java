package cdclab.ui.consumer;

import cdclab.ui.session.Moment;
import cdclab.ui.session.Workspace;
import javafx.scene.layout.VBox;

/** The consumer's bookmark, its replica, and the T-SQL that it runs. */
public final class ConsumerView extends VBox {
    public ConsumerView(Workspace workspace) {}

    public void show(Moment moment) {}
}

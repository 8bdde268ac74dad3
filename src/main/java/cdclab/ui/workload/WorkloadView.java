package cdclab.ui.workload;

import cdclab.ui.session.Workspace;
import javafx.scene.Node;

/** The mix and the rate of a workload on the watched table. */
public final class WorkloadView {
    private WorkloadView() {}

    public static void ask(Node owner, Workspace workspace) {}
}

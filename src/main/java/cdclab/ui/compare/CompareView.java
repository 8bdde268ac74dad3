package cdclab.ui.compare;

import cdclab.ui.session.Workspace;
import javafx.scene.Node;

/** Runs one workload under each design, on forks of the lab. */
public final class CompareView {
    private CompareView() {}

    public static void open(Node owner, Workspace workspace) {}
}

package cdclab.ui.ring;

import cdclab.lab.view.Holdup;
import cdclab.lab.view.Subject;
import cdclab.ui.common.Nodes;
import cdclab.ui.common.Theme;
import cdclab.ui.session.Workspace;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PopOver;

/** Answers "why can't the log be reused?": each holder, with the T-SQL that releases it. */
public final class HoldupView extends VBox {
    private HoldupView(Subject subject) {
        getStyleClass().add("holdups");
        getStylesheets().add(Theme.stylesheet());
        getChildren().add(Nodes.label("Why can't the log be reused?", "heading"));
        for (Holdup holdup : Holdup.allOf(subject)) {
            Label reason = Nodes.label(holdup.reason().name(), "reuse-wait");
            Nodes.setVariant(reason, "wait-", holdup.reason().name());
            TextField remedy = new TextField(holdup.remedy());
            remedy.setEditable(false);
            remedy.setFocusTraversable(false);
            remedy.getStyleClass().add("code");
            Nodes.setShown(remedy, !holdup.remedy().isEmpty());
            getChildren().add(new VBox(5, reason, Nodes.paragraph(holdup.explanation()), remedy));
        }
        getChildren()
                .add(Nodes.paragraph(
                        "log_reuse_wait_desc says "
                                + subject.database().keeper().reuseWait()
                                + ". It tells why the last attempt to truncate stopped, so it stays as it is until the next one.",
                        "muted"));
    }

    public static void showFrom(Node anchor, Workspace workspace) {
        PopOver popOver = new PopOver(new HoldupView(workspace.subject()));
        popOver.setDetachable(false);
        popOver.setAnimated(false);
        popOver.setArrowLocation(PopOver.ArrowLocation.TOP_CENTER);
        popOver.getRoot().getStylesheets().add(Theme.stylesheet());
        popOver.show(anchor, -2);
    }
}

package cdclab.ui.files;

import cdclab.lab.view.Words;
import cdclab.ui.common.Nodes;
import cdclab.ui.common.Prompts;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;

/** Shows how far a replay has got, and offers to cancel it. A brief one shows nothing. */
final class ReplayProgress {
    private static final javafx.util.Duration GLANCE = javafx.util.Duration.millis(250);
    private static final double BAR_HEIGHT = 10;

    private final Timeline glances = new Timeline();
    private Optional<Dialog<ButtonType>> dialog = Optional.empty();
    private volatile int stepsDone;
    private volatile boolean isCancelled;

    ReplayProgress(Prompts prompts, String title, int steps, Runnable cancel) {
        ProgressBar bar = new ProgressBar();
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setMinHeight(BAR_HEIGHT);
        Label count = Nodes.label("");
        glances.getKeyFrames().add(new KeyFrame(GLANCE, glance -> {
            bar.setProgress(stepsDone / (double) Math.max(1, steps));
            count.setText("Replaying step " + Words.number(Math.min(steps, stepsDone + 1)) + " of "
                    + Words.number(steps) + "…");
            if (dialog.isEmpty()) {
                Dialog<ButtonType> shown = prompts.dialog(title, new VBox(10, count, bar));
                shown.getDialogPane().getButtonTypes().add(ButtonType.CANCEL);
                shown.setOnHidden(closed -> {
                    glances.stop();
                    isCancelled = true;
                    cancel.run();
                });
                dialog = Optional.of(shown);
                shown.show();
            }
        }));
        glances.setCycleCount(Animation.INDEFINITE);
        glances.play();
    }

    /** For any thread. False once the user has cancelled. */
    boolean reach(int done) {
        stepsDone = done;
        return !isCancelled;
    }

    /** For any thread. */
    boolean isCancelled() {
        return isCancelled;
    }

    void finish() {
        glances.stop();
        dialog.ifPresent(shown -> {
            shown.setOnHidden(null);
            shown.close();
        });
    }
}

package cdclab.ui;

import cdclab.lab.Lab;
import cdclab.ui.common.Theme;
import cdclab.ui.session.ClockSpeed;
import cdclab.ui.session.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.application.Application;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** The window, as JavaFX launches it. */
public final class LabApplication extends Application {
    private static final double WIDTH = 1440;
    private static final double HEIGHT = 900;
    private static final double LEAST_WIDTH = 1180;
    private static final double LEAST_HEIGHT = 660;

    /** Returns when the window is closed. */
    public static void open(Optional<Path> file) {
        // JFreeChart measures text with AWT, which must not start a toolkit of its own.
        System.setProperty("java.awt.headless", "true");
        launch(LabApplication.class, file.stream().map(Path::toString).toArray(String[]::new));
    }

    @Override
    public void start(Stage window) {
        Theme.install();
        Workspace workspace = new Workspace(Lab::startingNow);
        MainView view = new MainView(workspace);
        List<String> files = getParameters().getRaw();
        if (files.isEmpty()) {
            view.openSample();
        }
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        window.setScene(new Scene(view, Math.min(WIDTH, screen.getWidth()), Math.min(HEIGHT, screen.getHeight())));
        window.setMinWidth(Math.min(LEAST_WIDTH, screen.getWidth()));
        window.setMinHeight(Math.min(LEAST_HEIGHT, screen.getHeight()));
        window.setTitle("CDC Lab");
        window.setOnHidden(closed -> workspace.close());
        window.show();
        files.forEach(file -> view.open(Path.of(file)));
        view.focusEditor();
        workspace.speed().set(ClockSpeed.REAL_TIME);
    }
}

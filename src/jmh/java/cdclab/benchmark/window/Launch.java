package cdclab.benchmark.window;

import cdclab.Main;
import javafx.application.Application;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Opens the lab's window or a bare one, and ends as soon as that is usable and painted. */
public final class Launch {
    private Launch() {}

    /** One button, in a window of the lab's size. */
    public static final class Bare extends Application {
        @Override
        public void start(Stage window) {
            window.setScene(new Scene(new StackPane(new Button("Run")), 1440, 900));
            window.show();
        }
    }

    public static void main(String[] arguments) {
        boolean isBare = arguments[0].equals("bare");
        Window.getWindows().addListener((InvalidationListener) opened -> {
            Scene scene = Window.getWindows().get(0).getScene();
            Driver.whenPainted(scene, () -> isBare || welcomes(scene)).thenRun(Driver::finish);
        });
        if (isBare) {
            Application.launch(Bare.class);
        } else {
            Main.main(new String[0]);
        }
    }

    static boolean welcomes(Scene scene) {
        Node narration = scene.lookup("#narration");
        return narration != null
                && String.valueOf(narration.getAccessibleText()).contains("Press F5");
    }
}

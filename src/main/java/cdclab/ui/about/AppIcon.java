package cdclab.ui.about;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.scene.image.Image;

/** The log ring under the capture pointer. {@code installer/draw-icons} renders each size from one drawing. */
public final class AppIcon {
    private AppIcon() {}

    /** For a window, whose system picks the size that it needs. */
    public static List<Image> sizes() {
        return IntStream.of(16, 32, 48, 64, 128).mapToObj(AppIcon::ofSize).toList();
    }

    static Image ofSize(int pixels) {
        return new Image(Objects.requireNonNull(AppIcon.class.getResource("/assets/icon/icon-" + pixels + ".png"))
                .toExternalForm());
    }
}

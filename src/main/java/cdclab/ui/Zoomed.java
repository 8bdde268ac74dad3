package cdclab.ui;

import cdclab.ui.session.Appearance;
import javafx.beans.value.ObservableDoubleValue;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;

/** Shows its content larger or smaller. It never zooms further than leaves the content the room that it needs. */
final class Zoomed extends Region {
    private static final double LEAST_WIDTH = 850;
    private static final double LEAST_HEIGHT = 478;

    private final Region content;
    private final ObservableDoubleValue zoom;
    private final Scale scale = new Scale();

    Zoomed(Region content, ObservableDoubleValue zoom) {
        this.content = content;
        this.zoom = zoom;
        content.getTransforms().add(scale);
        getChildren().add(content);
        zoom.addListener((property, old, factor) -> requestLayout());
    }

    @Override
    protected void layoutChildren() {
        double factor = Math.max(
                Appearance.LEAST_ZOOM,
                Math.min(zoom.get(), Math.min(getWidth() / LEAST_WIDTH, getHeight() / LEAST_HEIGHT)));
        scale.setX(factor);
        scale.setY(factor);
        content.resize(Math.ceil(getWidth() / factor), Math.ceil(getHeight() / factor));
    }
}

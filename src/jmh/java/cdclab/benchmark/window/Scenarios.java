package cdclab.benchmark.window;

import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Opens the window, and runs one part of the benchmark in it. */
public final class Scenarios {
    private static final Map<String, Consumer<Driver>> PARTS = Map.of(
            "frames", driver -> new Frames(driver).measure(),
            "responses", driver -> new Responses(driver).measure(),
            "extremes", driver -> new Extremes(driver).measure());

    private Scenarios() {}

    public static void main(String[] arguments) {

        Objects.requireNonNull(PARTS.get(arguments[0]), "The parts are launch and " + PARTS.keySet())
                .accept(Driver.open());
        Driver.finish();
    }
}

package cdclab.ui.session;

/** How fast the lab clock runs by itself. */
public enum ClockSpeed {
    PAUSED("Paused", 0),
    REAL_TIME("1×", 1),
    TENFOLD("10×", 10),
    MINUTES("60×", 60),
    HOURS("3600×", 3600);

    private final String label;
    private final int factor;

    ClockSpeed(String label, int factor) {
        this.label = label;
        this.factor = factor;
    }

    int factor() {
        return factor;
    }

    @Override
    public String toString() {
        return label;
    }
}

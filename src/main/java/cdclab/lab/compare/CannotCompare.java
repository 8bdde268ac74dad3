package cdclab.lab.compare;

/** Why a comparison cannot be made as it was asked for, in words for its user. */
public final class CannotCompare extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CannotCompare(String reason) {
        super(reason);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}

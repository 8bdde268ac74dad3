package cdclab.cli;

/** What the process tells its caller. */
final class ExitStatus {
    static final int ALL_WELL = 0;

    /** An error of severity 11 or more, or a failed check. */
    static final int FAILED = 1;

    /** A wrong call, or a file that cannot be read. */
    static final int WRONG_CALL = 2;

    private ExitStatus() {}
}

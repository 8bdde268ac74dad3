package cdclab.engine.core;

/** Why the log could not be truncated further: {@code log_reuse_wait_desc}. */
public enum ReuseWait {
    NOTHING(0),
    CHECKPOINT(1),
    LOG_BACKUP(2),
    ACTIVE_TRANSACTION(4),
    REPLICATION(6);

    private final int code;

    ReuseWait(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}

package cdclab.engine.log;

/** What a record means to rollback and to capture. */
public enum RecordRole {
    PLAIN,
    /** Undoes an earlier record. Its previous position skips that record, so a chain walk never meets undone work. */
    COMPENSATION,
    /** A change that capture delivers, or the commit of such changes. */
    TRACKED,
    /** The delete or the insert that a deferred update of a tracked row was split into. */
    TRACKED_HALF,
    TRACKED_COMPENSATION,
    /** The begin or the rollback of a transaction that changed a tracked table. */
    TRACKED_BOUNDARY;

    /** Whether the record carries SQL Server's REPLICATE flag. */
    public boolean isReplicated() {
        return this == TRACKED || this == TRACKED_HALF;
    }

    public boolean isCompensation() {
        return this == COMPENSATION || this == TRACKED_COMPENSATION;
    }

    public boolean concernsCapture() {
        return this != PLAIN && this != COMPENSATION;
    }
}

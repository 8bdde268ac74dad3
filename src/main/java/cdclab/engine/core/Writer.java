package cdclab.engine.core;

/** On whose behalf log is written. */
public enum Writer {
    /** Users' statements, with the page splits that they cause. */
    USER,
    CAPTURE,
    CLEANUP,
    /** Checkpoints, ghost cleanup and recovery. */
    SYSTEM
}

package cdclab.engine.log;

/** The kind of page that a log record acts on. {@code fn_dblog} shows these names as its context, after {@code LCX_}. */
public enum PageKind {
    NULL,
    HEAP,
    CLUSTERED,
    INDEX_LEAF,
    INDEX_INTERIOR,
    MARK_AS_GHOST,
    TEXT_MIX,
    PFS,
    GAM,
    IAM,
    DIFF_MAP,
    BOOT_PAGE_CKPT
}

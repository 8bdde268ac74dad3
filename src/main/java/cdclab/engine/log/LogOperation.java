package cdclab.engine.log;

/** What a log record does. {@code fn_dblog} shows these names after {@code LOP_}. */
public enum LogOperation {
    BEGIN_XACT,
    COMMIT_XACT,
    ABORT_XACT,
    MARK_SAVEPOINT,
    LOCK_XACT,
    INSERT_ROWS,
    DELETE_ROWS,
    MODIFY_ROW,
    MODIFY_COLUMNS,
    EXPUNGE_ROWS,
    SET_BITS,
    INSYSXACT,
    FORMAT_PAGE,
    MODIFY_HEADER,
    DELETE_SPLIT,
    ROOT_CHANGE,
    HOBT_DELTA,
    HOBT_DDL,
    IDENT_SENTVAL,
    REPL_COMMAND,
    BEGIN_CKPT,
    XACT_CKPT,
    END_CKPT,
    SHRINK_NOOP;

    public boolean isCheckpoint() {
        return this == BEGIN_CKPT || this == XACT_CKPT || this == END_CKPT;
    }

    public boolean endsTransaction() {
        return this == COMMIT_XACT || this == ABORT_XACT;
    }
}

package cdclab.engine.system.log;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class LogObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.qualified(LogViews::all, "sys.dm_db_log"),
            Family.qualified(SpaceReports::all, "sys.dm_db_partition", "sys.sp_spaceused"),
            Family.qualified(FileViews::all, "sys.database_files", "sys.master_files"),
            Family.qualified(TransactionViews::all),
            Family.qualified(LogRecordView::all, "sys.fn_dblog"),
            Family.qualified(Configuration::all, "sys.sp_configure"),
            Family.qualified(DatabaseHelp::all),
            Family.bare(FileFunctions::all),
            Family.bare(
                    () -> List.of(TransactionViews.currentTransactionId(), Configuration.fullTextServiceProperty())));

    private LogObjects() {}
}

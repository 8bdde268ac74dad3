package cdclab.engine.system.log;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class LogObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.qualified(LogViews::all),
            Family.qualified(SpaceReports::all),
            Family.qualified(FileViews::all),
            Family.qualified(TransactionViews::all),
            Family.qualified(LogRecordView::all),
            Family.qualified(Configuration::all),
            Family.qualified(DatabaseHelp::all),
            Family.bare(FileFunctions::all),
            Family.bare(
                    () -> List.of(TransactionViews.currentTransactionId(), Configuration.fullTextServiceProperty())));

    private LogObjects() {}
}

package cdclab.engine.system.cdc;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class CdcObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.qualified(SetupProcedures::all, "sys.sp_cdc_enable", "sys.sp_cdc_disable"),
            Family.qualified(LsnFunctions::all, "sys.fn_cdc"),
            Family.qualified(CaptureProcedures::all, "sys.sp_cdc_scan", "sys.sp_cdc_cleanup"),
            Family.qualified(JobProcedures::all, "sys.sp_cdc_help_jobs"),
            Family.qualified(ReportProcedures::all, "sys.sp_cdc_help_change", "sys.sp_cdc_get"),
            Family.qualified(LogReaderProcedures::all, "sys.sp_repl"),
            Family.qualified(MonitoringViews::all, "sys.dm_cdc", "sys.dm_server"),
            Family.qualified(JobViews::all, "msdb."),
            Family.qualified(JobActivityViews::all, "msdb."),
            Family.qualified(JobHistoryViews::all, "msdb."),
            Family.qualified(AgentProcedures::all, "msdb."),
            Family.qualified(WrapperProcedure::all));

    private CdcObjects() {}
}

package cdclab.engine.system.cdc;

import cdclab.engine.sql.builtin.Family;
import java.util.List;

/** This package's families, the most used first. */
public final class CdcObjects {
    public static final List<Family> FAMILIES = List.of(
            Family.qualified(SetupProcedures::all),
            Family.qualified(LsnFunctions::all),
            Family.qualified(CaptureProcedures::all),
            Family.qualified(JobProcedures::all),
            Family.qualified(ReportProcedures::all),
            Family.qualified(LogReaderProcedures::all),
            Family.qualified(MonitoringViews::all),
            Family.qualified(JobViews::all),
            Family.qualified(JobHistoryViews::all),
            Family.qualified(AgentProcedures::all),
            Family.qualified(WrapperProcedure::all));

    private CdcObjects() {}
}

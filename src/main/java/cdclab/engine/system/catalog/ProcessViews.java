package cdclab.engine.system.catalog;

import static cdclab.engine.core.SqlType.SMALLINT;
import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.agent.SqlAgent;
import cdclab.engine.cdc.CaptureJob;
import cdclab.engine.cdc.CdcJob;
import cdclab.engine.core.Conversions;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.ValueText;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.storage.Storage;
import java.util.ArrayList;
import java.util.List;

/** The older list of connections, in which set-up scripts look for SQL Agent. */
final class ProcessViews {
    private static final int AGENT_SESSION_ID = 48;

    private ProcessViews() {}

    private record Connection(int id, int databaseId, String program, boolean isCaller, int openTransactions) {}

    static List<Builtin> all() {
        return List.of(named("sys.sysprocesses")
                .describedAs("The connections of the lab, of SQL Agent and of its running capture jobs.")
                .over(
                        ProcessViews::connections,
                        new Shape<Connection>()
                                .number("spid", SMALLINT, Connection::id)
                                .constant("blocked", SMALLINT, 0)
                                .number("dbid", SMALLINT, Connection::databaseId)
                                .number("open_tran", SMALLINT, Connection::openTransactions)
                                .name("status", connection -> connection.isCaller ? "runnable" : "sleeping")
                                .constant("hostname", SYSNAME, SqlAgent.SERVER_NAME)
                                .name("program_name", Connection::program)
                                .name("cmd", connection -> connection.isCaller ? "SELECT" : "AWAITING COMMAND")
                                .constant("loginame", SYSNAME, "sa")));
    }

    private static List<Connection> connections(Call call) {
        List<Connection> connections = new ArrayList<>();
        if (call.server().cdc().agent().isRunning()) {
            connections.add(
                    new Connection(AGENT_SESSION_ID, Storage.MSDB_ID, "SQLAgent - Generic Refresher", false, 0));
        }
        for (CdcJob job : call.server().cdc().jobs()) {
            if (job instanceof CaptureJob && job.identity().isRunning()) {
                SqlType bytes = SqlType.binary(16);
                String id =
                        ValueText.of(Conversions.convert(job.identity().id(), SqlType.UNIQUEIDENTIFIER, bytes), bytes);
                connections.add(new Connection(
                        CaptureJob.SESSION_ID,
                        job.database().id(),
                        "SQLAgent - TSQL JobStep (Job " + id + " : Step 2)",
                        false,
                        0));
            }
        }
        for (Session session : call.server().sessions()) {
            connections.add(new Connection(
                    session.id(),
                    session.databaseId(),
                    ServerFunctions.PROGRAM_NAME,
                    session.equals(call.session()),
                    session.transaction().depth()));
        }
        return connections;
    }
}

package cdclab.lab.health;

import cdclab.engine.cdc.CaptureSettings;
import cdclab.engine.cdc.DatabaseCapture;
import cdclab.engine.core.EngineObserver;
import cdclab.engine.core.ReuseWait;
import cdclab.engine.core.SqlException;
import cdclab.engine.log.FileGrowth;
import cdclab.engine.log.LogFile;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.LogHolder;
import cdclab.engine.storage.LogKeeper;
import cdclab.lab.health.Finding.Check;
import cdclab.lab.health.Finding.Verdict;
import cdclab.lab.sql.SqlText;
import cdclab.lab.view.Holdup;
import cdclab.lab.view.Subject;
import cdclab.lab.view.Words;

/** Whether the log can take what capture will write, and whether it can be reused. */
final class LogChecks {
    /** Beyond this, trying the catch-up would keep the checklist waiting. */
    private static final long MOST_RECORDS_TRIED = 300_000;

    private static final int TRIAL_SESSION = 1;

    private LogChecks() {}

    static Finding room(Subject subject) {
        LogFile file = subject.log().file();
        long fileBytes = file.ring().fileBytes();
        long needed = fileAfterCatchUp(subject);
        String usage = Words.bytes(subject.log().usedBytes()) + " of " + Words.bytes(fileBytes) + " is in use";
        if (needed > fileBytes) {
            boolean fits = file.canGrow() && needed <= file.growth().maxBytes();
            return new Finding(
                    Check.LOG_ROOM,
                    fits ? Verdict.WARNING : Verdict.PROBLEM,
                    usage + ". Capture logs its own inserts, so catching up takes a file of " + Words.bytes(needed)
                            + (subject.log().end() > lastPositionTried(subject) ? " or more" : "")
                            + (fits ? "." : ", and this one cannot grow that far."),
                    alterLog(
                            subject,
                            "SIZE = " + needed / FileGrowth.KB + "KB" + (fits ? "" : ", " + freeGrowth(file))));
        }
        if (!file.canGrow()) {
            return new Finding(
                    Check.LOG_ROOM,
                    Verdict.WARNING,
                    usage + ", and the file cannot grow. If capture falls behind, writes fail with error 9002.",
                    alterLog(subject, freeGrowth(file)));
        }
        return Finding.fine(Check.LOG_ROOM, usage + ", which leaves room for what capture has yet to write.");
    }

    static Finding reuse(Subject subject) {
        LogKeeper keeper = subject.database().keeper();
        boolean saysReplication = keeper.reuseWait() == ReuseWait.REPLICATION;
        for (LogHolder holder : keeper.holders()) {
            boolean holdsWholeVlf = subject.log().lsnAt(holder.position()).vlfSequence()
                    < subject.log().file().ring().current().sequence();
            if (holdsWholeVlf || (saysReplication && holder.reason() == ReuseWait.REPLICATION)) {
                Holdup holdup = Holdup.allOf(subject).stream()
                        .filter(each -> each.reason() == holder.reason())
                        .findFirst()
                        .orElseThrow();
                String meaning = holder.reason() == ReuseWait.REPLICATION ? ", which here means CDC. " : ". ";
                return new Finding(
                        Check.LOG_REUSE,
                        Verdict.WARNING,
                        "The log waits for " + holder.reason() + meaning + holdup.explanation(),
                        holdup.remedy());
            }
        }
        return Finding.fine(
                Check.LOG_REUSE,
                "Nothing holds a whole VLF."
                        + (saysReplication
                                ? " log_reuse_wait_desc says REPLICATION until the next attempt to truncate."
                                : ""));
    }

    /** Lets capture catch up on a copy whose log may grow, and gives the size that its file reaches. */
    private static long fileAfterCatchUp(Subject subject) {
        ServerState copy = subject.server().copy(EngineObserver.NONE);
        Database database = copy.storage().get(subject.database().id());
        LogFile file = database.log().file();
        FileGrowth growth =
                file.growth().step() > 0 ? file.growth() : file.scale().defaultGrowth();
        file.setGrowth(new FileGrowth(growth.step(), growth.isPercent(), FileGrowth.LARGEST_LOG_BYTES));
        copy.cdc().setAgentRunning(false);
        DatabaseCapture capture = copy.cdc().of(database);
        copy.sessions().forEach(session -> capture.releaseReader(session.id()));
        long end = Math.min(database.log().end(), lastPositionTried(subject));
        CaptureSettings oneScan = new CaptureSettings(CaptureSettings.DEFAULT.maxTransactions(), 1, false, 0);
        try {
            long before = TransactionLog.NONE;
            while (before < capture.reader().position() && capture.reader().position() < end) {
                before = capture.reader().position();
                capture.scan(TRIAL_SESSION, oneScan);
            }
        } catch (SqlException blocked) {
            // What stops capture is the job's finding; the log needs what was written until then.
        }
        return file.ring().fileBytes();
    }

    private static long lastPositionTried(Subject subject) {
        return subject.reader().orElseThrow().position() + MOST_RECORDS_TRIED;
    }

    private static String freeGrowth(LogFile file) {
        return "MAXSIZE = UNLIMITED, FILEGROWTH = "
                + file.scale().defaultGrowth().step() / FileGrowth.KB + "KB";
    }

    private static String alterLog(Subject subject, String options) {
        Database database = subject.database();
        return "ALTER DATABASE " + Names.quote(database.name()) + " MODIFY FILE (NAME = "
                + SqlText.argument(database.settings().logFile().logicalName()) + ", " + options + ");";
    }
}

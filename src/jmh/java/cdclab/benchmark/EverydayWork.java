package cdclab.benchmark;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Many small transactions, a join and a grouping, beside H2. */
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xms4g", "-Xmx4g"})
@Warmup(iterations = 10)
@Measurement(iterations = 10)
public class EverydayWork {
    private static final int INSERTS = 100_000;
    private static final String TABLE = "CREATE TABLE Visit (Id int PRIMARY KEY, Page int, Seconds int)";
    private static final String JOIN =
            "SELECT COUNT(*) FROM Visit AS a JOIN Visit AS b ON b.Id = a.Page WHERE a.Seconds > b.Seconds";
    private static final String GROUPING =
            "SELECT MAX(Total) FROM (SELECT SUM(Seconds) AS Total FROM Visit GROUP BY Page) AS pages";

    /** The same 200,000 rows in both engines. */
    @State(Scope.Benchmark)
    public static class Loaded {
        private LabRun lab;
        private Peer h2;

        @Setup
        public void load() throws SQLException {
            String insert = "INSERT INTO Visit SELECT x, x * 7919 % 5000, x % 60 FROM ";
            lab = LabRun.inNewDatabase();
            lab.run(TABLE);
            lab.run(insert + "(SELECT TOP (200000) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS x"
                    + " FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers");
            h2 = Peer.h2();
            h2.run(TABLE);
            h2.run(insert + "SYSTEM_RANGE(1, 200000)");
        }

        @TearDown
        public void close() throws SQLException {
            h2.close();
        }
    }

    @Benchmark
    public void insertsInLab() {
        LabRun lab = LabRun.inNewDatabase();
        lab.run(TABLE);
        lab.run("DECLARE @i int = 0; WHILE @i < " + INSERTS
                + " BEGIN INSERT Visit VALUES (@i, @i, 1); SET @i += 1; END");
    }

    @Benchmark
    public void insertsInH2() throws SQLException {
        try (Peer h2 = Peer.h2()) {
            h2.run(TABLE);
            try (PreparedStatement insert = h2.connection().prepareStatement("INSERT INTO Visit VALUES (?1, ?1, 1)")) {
                for (int id = 0; id < INSERTS; id++) {
                    insert.setInt(1, id);
                    insert.executeUpdate();
                }
            }
        }
    }

    @Benchmark
    public long joinInLab(Loaded loaded) {
        return loaded.lab.count(JOIN);
    }

    @Benchmark
    public long joinInH2(Loaded loaded) throws SQLException {
        return loaded.h2.count(JOIN);
    }

    @Benchmark
    public long groupingInLab(Loaded loaded) {
        return loaded.lab.count(GROUPING);
    }

    @Benchmark
    public long groupingInH2(Loaded loaded) throws SQLException {
        return loaded.h2.count(GROUPING);
    }
}

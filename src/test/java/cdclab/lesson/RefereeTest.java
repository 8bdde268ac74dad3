package cdclab.lesson;

import static org.assertj.core.api.Assertions.assertThat;

import cdclab.engine.sql.runtime.Output;
import cdclab.lab.script.ScriptReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RefereeTest {
    private final Rehearsal lab = new Rehearsal(Example.TIMEOUT);

    private Referee open(String markdown, int stepIndex) throws FaultyLesson {
        Lesson lesson = LessonReader.read(markdown);
        lab.run(lesson.scriptTo(stepIndex));
        return new Referee(lesson.steps().get(stepIndex), lab.state(), Example.TIMEOUT);
    }

    private Verdict after(String script, Referee referee) {
        List<Output> output = lab.run(ScriptReader.read(script));
        return referee.judge(lab.state(), output);
    }

    /** The step empties the table, and its goal is a table with rows. */
    private Referee openGoalThatItsSqlUpsets() throws FaultyLesson {
        return open(
                Example.with("A delete needs only one image.", "```sql\nDELETE dbo.Beds;\n```")
                        .replace("cdc.dbo_Beds_CT WHERE __$operation = 1", "dbo.Beds"),
                1);
    }

    private static boolean isMet(Verdict verdict) {
        return verdict instanceof Verdict.Checked checked && checked.isMet();
    }

    @Test
    void aPredictionWaitsForItsSqlHoweverThatIsSpaced() throws FaultyLesson {
        Referee referee = open(Example.text(), 0);

        assertThat(after("SELECT 1;", referee)).isEqualTo(new Verdict.NotRun(false));
        assertThat(after("update dbo.Beds -- mine\n set Crop='chard' where Id=1", referee))
                .isEqualTo(new Verdict.Settled(List.of(1), "2"));
    }

    @Test
    void theLearnersOwnLabSettlesIt() throws FaultyLesson {
        Referee referee = open(Example.text(), 0);

        assertThat(after(
                        "DELETE dbo.Beds WHERE Id = 1;\nGO\n"
                                + referee.step().sql().shown(),
                        referee))
                .isEqualTo(new Verdict.Settled(List.of(0), "1"));
    }

    @Test
    void theStepsSqlMayBeRunPieceByPieceAndByButton() throws FaultyLesson {
        Referee referee = open(
                Example.with(
                        "UPDATE dbo.Beds SET Crop = 'chard' WHERE Id = 1;",
                        "EXEC sys.sp_cdc_stop_job;\nUPDATE dbo.Beds SET Crop = 'pea' WHERE Id = 1;\n--lab step 2"),
                0);

        assertThat(after("EXEC sys.sp_cdc_stop_job;\nGO\nSELECT 1;", referee)).isEqualTo(new Verdict.NotRun(true));
        assertThat(after("UPDATE dbo.Beds SET Crop = 'pea' WHERE Id = 1;\n--lab step in Garden", referee))
                .isEqualTo(new Verdict.NotRun(true));
        assertThat(after("--lab step in Garden", referee)).isInstanceOf(Verdict.Settled.class);
    }

    @Test
    void anyRouteMeetsAGoalFromAnyDatabase() throws FaultyLesson {
        Referee referee = open(Example.text(), 1);

        assertThat(isMet(after("INSERT dbo.Beds VALUES (3, 'pea');", referee))).isFalse();
        assertThat(isMet(after("UPDATE dbo.Beds SET Id = 4 WHERE Id = 3; USE master;", referee)))
                .isTrue();
    }

    @Test
    void aCheckLeavesNoTraceAndLetsNoTimePassBeforeIt() throws FaultyLesson {
        Referee referee = open(Example.with("--= >0", "--= >0\nDROP TABLE dbo.Beds;"), 1);

        assertThat(isMet(after("--lab pace 0s\nDELETE dbo.Beds;\n--lab pace 10s", referee)))
                .isFalse();
        assertThat(lab.hold(ScriptReader.read("SELECT COUNT(*) FROM dbo.Beds;\n--= 0")))
                .isEmpty();
    }

    @Test
    void aGoalThatHoldsAtTheOpeningWaitsForTheSqlThatUpsetsIt() throws FaultyLesson {
        Referee referee = openGoalThatItsSqlUpsets();
        assertThat(after("SELECT 1;", referee)).isEqualTo(new Verdict.NotRun(false));
        assertThat(isMet(after("DELETE dbo.Beds;", referee))).isFalse();
        assertThat(isMet(after("INSERT dbo.Beds VALUES (1, 'pea');", referee))).isTrue();
    }

    @Test
    void aGoalIsMetByMendingTheStepsSqlBeforeRunningIt() throws FaultyLesson {
        Referee referee =
                open(Example.with("A delete needs only one image.", "```sql\nDELETE dbo.Beds WHERE Id = 9;\n```"), 1);

        assertThat(isMet(after("DELETE dbo.Beds WHERE Id = 2;", referee))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE dbo.Beds WHERE Id = 9;",
                "DELETE dbo.Beds; SELECT FROM;",
                "DELETE dbo.Beds; SELECT Typo FROM dbo.Beds;",
                "PRINT 'DELETE dbo.Beds';",
                "USE master; DELETE dbo.Beds;"
            })
    void sqlThatOnlyResemblesTheStepsOrNeverRanDoesNotSolveIt(String script) throws FaultyLesson {
        assertThat(after(script, openGoalThatItsSqlUpsets())).isEqualTo(new Verdict.NotRun(false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE dbo.Beds; INSERT dbo.Beds VALUES (1, 'pea');",
                "DELETE dbo.Beds; SELECT 1 / 0;\nGO\nINSERT dbo.Beds VALUES (1, 'pea');"
            })
    void aGoalMayBeUpsetAndMetAgainInOneRun(String script) throws FaultyLesson {
        assertThat(isMet(after(script, openGoalThatItsSqlUpsets()))).isTrue();
    }

    @Test
    void aPredictionIsNotSettledByAStatementThatOnlyBeginsLikeItsOwn() throws FaultyLesson {
        assertThat(after("UPDATE dbo.Beds SET Crop = 'chard' WHERE Id = 12;", open(Example.text(), 0)))
                .isEqualTo(new Verdict.NotRun(false));
    }
}

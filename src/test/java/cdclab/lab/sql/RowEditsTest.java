package cdclab.lab.sql;

import static org.assertj.core.api.Assertions.assertThat;

import cdclab.engine.storage.TableReader;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.tree.KeyRange;
import cdclab.lab.Recorder;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RowEditsTest {
    private final Recorder recorder = Recorder.after("""
            CREATE DATABASE Shop;
            GO
            USE Shop;
            CREATE TABLE dbo.[Odd]]Name] ([A ]] B] nvarchar(60) NULL, Seen datetime NULL);
            INSERT dbo.[Odd]]Name] VALUES (NULL, '2027-01-02 03:04:05.007'), (NULL, '2027-01-02 03:04:05.007');
            """);
    private final Table table = recorder.subject().table().orElseThrow();
    private final byte[] row = TableReader.unlocked(recorder.subject().database(), table)
            .rows(KeyRange.ALL)
            .get(0);

    @Test
    void whatIsTypedStaysTextAndChangesOneOfTwoEqualRows() {
        String typed = "x'); DROP TABLE t; --\nGO\n雪";

        recorder.run(new RowEdits(table).update(row, Map.of(table.columns().get(0), Optional.of(typed))));

        assertThat(recorder.errors()).isEmpty();
        assertThat(recorder.rows("SELECT [A ]] B] FROM dbo.[Odd]]Name] ORDER BY 1"))
                .containsExactly("NULL", typed);
    }

    @Test
    void aDeleteTakesOneOfTwoEqualRows() {
        recorder.run(new RowEdits(table).delete(row));

        assertThat(recorder.rows("SELECT COUNT(*) FROM dbo.[Odd]]Name]")).containsExactly("1");
    }

    @Test
    void longTextThatHasToBeJoinedFromPiecesLosesNothing() {
        String typed = "a".repeat(3000) + "$(name)\\\n" + "b".repeat(3000);
        recorder.run("CREATE TABLE dbo.Notes (Body nvarchar(max)); INSERT dbo.Notes VALUES (NULL);");
        Table notes = recorder.subject().table().orElseThrow();

        recorder.run(new RowEdits(notes).insert(Map.of(notes.columns().get(0), Optional.of(typed))));

        assertThat(recorder.rows("SELECT Body FROM dbo.Notes WHERE Body IS NOT NULL"))
                .containsExactly(typed);
    }

    @Test
    void rowsThatDifferOnlyInTrailingZeroBytesAreToldApart() {
        recorder.run("CREATE TABLE dbo.Bytes (Body varbinary(9)); INSERT dbo.Bytes VALUES (0x01), (0x0100);");
        Table bytes = recorder.subject().table().orElseThrow();
        byte[] second = TableReader.unlocked(recorder.subject().database(), bytes)
                .rows(KeyRange.ALL)
                .get(1);

        recorder.run(new RowEdits(bytes).delete(second));

        assertThat(recorder.rows("SELECT Body FROM dbo.Bytes")).containsExactly("0x01");
    }
}

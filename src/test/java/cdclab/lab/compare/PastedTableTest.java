package cdclab.lab.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;

class PastedTableTest {
    @Test
    void aGeneratedScriptGivesItsColumnsAndIndexesAndNamesWhatIsLeftOut() {
        Specimen specimen = PastedTable.read("""
                USE [Live]
                GO
                SET ANSI_NULLS ON
                GO
                CREATE TYPE dbo.Phone FROM nvarchar(25) NULL
                GO
                CREATE TABLE [Sales].[Visit](
                    [Id] [bigint] IDENTITY(1,1) NOT FOR REPLICATION NOT NULL,
                    [Sparse] [nvarchar](50) COLLATE Latin1_General_BIN2 NULL, -- WITH (FILLFACTOR = 5)
                    [Phone] [dbo].[Phone] NULL,
                    [Place] [geography] NULL,
                    [Token] [uniqueidentifier] ROWGUIDCOL NOT NULL,
                    [ShopId] [int] NOT NULL,
                 CONSTRAINT [PK_Visit] PRIMARY KEY CLUSTERED ([Id] ASC)WITH (PAD_INDEX = OFF, DATA_COMPRESSION = PAGE) ON [PRIMARY]
                ) ON [PRIMARY] TEXTIMAGE_ON [PRIMARY]
                GO
                ALTER TABLE [Sales].[Visit] ADD CONSTRAINT [DF_Token] DEFAULT (newsequentialid()) FOR [Token]
                GO
                ALTER TABLE [Sales].[Visit] WITH CHECK ADD CONSTRAINT [FK_Shop] FOREIGN KEY([ShopId]) REFERENCES [Sales].[Shop] ([Id])
                GO
                CREATE NONCLUSTERED INDEX [IX_Shop] ON [Sales].[Visit] ([ShopId]) INCLUDE ([Phone])
                GO
                CREATE TRIGGER Sales.Touch ON Sales.Visit AFTER UPDATE AS EXEC dbo.Elsewhere
                """, Optional.empty());

        assertThat(specimen.table().qualifiedName()).isEqualTo("Sales.Visit");
        assertThat(specimen.table().columns())
                .extracting(column -> column.name() + " " + column.type())
                .containsExactly(
                        "Id bigint",
                        "Sparse nvarchar(50)",
                        "Phone nvarchar(25)",
                        "Place varbinary(max)",
                        "Token uniqueidentifier",
                        "ShopId int");
        assertThat(specimen.table().indexes()).hasSize(2);
        assertThat(specimen.leftOut())
                .containsExactlyInAnyOrder(
                        "collations",
                        "compression",
                        "its own triggers",
                        "foreign keys and their cascades",
                        "the geography of Place, for which varbinary(max) stands in");
    }

    @Test
    void aTemporalTableIsReadAsAnOrdinaryOne() {
        Specimen specimen = PastedTable.read("""
                CREATE TABLE Staff (Id int PRIMARY KEY, Since datetime2 GENERATED ALWAYS AS ROW START HIDDEN NOT NULL,
                    Until datetime2 GENERATED ALWAYS AS ROW END NOT NULL, PERIOD FOR SYSTEM_TIME (Since, Until))
                WITH (SYSTEM_VERSIONING = ON (HISTORY_TABLE = dbo.StaffHistory));""", Optional.empty());

        assertThat(specimen.table().columns()).hasSize(3);
        assertThat(specimen.leftOut()).containsExactly("system versioning");
    }

    @Test
    void oneTableIsPickedByName() {
        String two = "CREATE TABLE a (x int); CREATE TABLE s.b (y int);";

        assertThat(PastedTable.read(two, Optional.of("B")).table().qualifiedName())
                .isEqualTo("s.b");
        assertThatThrownBy(() -> PastedTable.read(two, Optional.empty())).hasMessageContaining("a and s.b");
    }

    @Test
    void aScriptWithoutAGoodTableSaysWhy() {
        assertThatThrownBy(() -> PastedTable.read("SELECT 1", Optional.empty()))
                .hasMessage("The script creates no table.");
        assertThatThrownBy(() -> PastedTable.read("\nCREATE TABLE t (a int,, b int)", Optional.empty()))
                .hasMessageContaining("Line 2");
        assertThatThrownBy(() -> PastedTable.read("CREATE TABLE t (a Mystery)", Optional.empty()))
                .hasMessageContaining("Mystery");
    }
}

package cdclab.lab.compare;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.sql.parser.Names;
import cdclab.engine.storage.catalog.Column;
import cdclab.lab.compare.SampleSize.Share;
import cdclab.lab.sql.MadeUpValues;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Scripts the changes to a sample, a statement for each transaction. One transaction changes neighbouring rows, and the
 * next goes elsewhere in the table. In a table without a key, each takes the first rows that it finds.
 */
record SampleWorkload(SampleTable sample, List<Column> updated) {
    private static final double GOLDEN_SECTION = 0.618;

    List<String> batches() {
        SampleSize size = sample.size();
        List<String> batches = new ArrayList<>();
        if (size.updates().rows() > 0) {
            batches.add(scattered(size.updates(), update()));
        }
        if (size.inserts().rows() > 0) {
            batches.add(loop(
                    size.inserts(),
                    size.rows() + " + @done * " + size.inserts().rowsPerTransaction(),
                    "@done",
                    sample.insert("@from", "@to")));
        }
        if (size.deletes().rows() > 0) {
            batches.add(scattered(size.deletes(), "DELETE " + target() + from()));
        }
        return batches;
    }

    private String scattered(Share share, String statement) {
        int blocks = address().isEmpty() ? 1 : Math.max(1, sample.size().rows() / share.rowsPerTransaction());
        // A stride that shares no factor with the number of blocks visits each of them once in a round.
        int stride = IntStream.iterate((int) (blocks * GOLDEN_SECTION) + 1, next -> next + 1)
                .filter(next ->
                        BigInteger.valueOf(next).gcd(BigInteger.valueOf(blocks)).equals(BigInteger.ONE))
                .findFirst()
                .orElseThrow();
        return loop(
                share,
                "@done * " + stride + " % " + blocks + " * " + share.rowsPerTransaction(),
                "@done / " + blocks + " + 1",
                statement);
    }

    private static String loop(Share share, String firstRow, String round, String statement) {
        return String.format(Locale.ROOT, """
                DECLARE @done int = 0, @left int = %d, @rows int, @from int, @to int, @round int;
                WHILE @left > 0
                BEGIN
                    SET @rows = CASE WHEN @left < %d THEN @left ELSE %2$d END;
                    SET @from = %s;
                    SET @to = @from + @rows;
                    SET @round = %s;
                    %s
                    SET @done += 1;
                    SET @left -= @rows;
                END;""", share.rows(), share.rowsPerTransaction(), firstRow, round, statement);
    }

    private String update() {
        Set<Column> numbered = Keys.numberedColumns(sample.specimen()).keySet();
        return "UPDATE " + target() + " SET "
                + updated.stream()
                        .map(column -> Names.quote(column.name()) + " = "
                                + (numbered.contains(column) ? newKey(column) : newValue(column)))
                        .collect(Collectors.joining(", "))
                + from();
    }

    private String newKey(Column column) {
        if (address().isEmpty()) {
            throw new CannotCompare(
                    column.name() + " is unique, and cannot be updated in a table that has no key without NULLs.");
        }
        int allRows = sample.size().rows() + sample.size().inserts().rows();
        return sample.keyValue(column, "r." + sample.number() + " + (@round % 2) * " + allRows);
    }

    /** Always another than the row has: capture passes over an update that changes nothing. */
    private String newValue(Column column) {
        SqlType type = column.type();
        int length = Math.max(1, sample.specimen().lengthOf(column));
        String number = address().isEmpty() ? "@round" : "r." + sample.number() + " + @round";
        String first = MadeUpValues.ordinary(type, number, length);
        if (type.kind().isLegacyLarge() || type.kind() == TypeKind.XML) {
            return first;
        }
        return "CASE WHEN t." + Names.quote(column.name()) + " = CAST(" + first + " AS " + type + ") THEN "
                + MadeUpValues.ordinary(type, number + " + 1", length) + " ELSE " + first + " END";
    }

    private String target() {
        return address().isEmpty() ? "TOP (@rows) t" : "t";
    }

    private String from() {
        if (address().isEmpty()) {
            return " FROM " + SampleTable.NAME + " AS t;";
        }
        return " FROM " + SampleTable.ROWS + " AS r JOIN " + SampleTable.NAME + " AS t ON "
                + address().stream()
                        .map(column -> Names.quote(column.name()))
                        .map(name -> "t." + name + " = r." + name)
                        .collect(Collectors.joining(" AND "))
                + " WHERE " + sample.between("@from", "@to") + ";";
    }

    private List<Column> address() {
        return Keys.addressOf(sample.specimen().table()).stream()
                .filter(SampleTable::isFilled)
                .toList();
    }
}

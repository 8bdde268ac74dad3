package cdclab.lab.sql;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.TypeKind;
import cdclab.engine.storage.catalog.Column;

/** Expressions that fill a column of any type. Different numbers give different values, as far as the type has them. */
public final class MadeUpValues {
    private static final int USUAL_LENGTH = 20;

    private MadeUpValues() {}

    /** Whether an INSERT has to give the column a value, rather than the server. */
    public static boolean isWritable(Column column) {
        return !column.isComputed()
                && column.identity().isEmpty()
                && column.type().kind() != TypeKind.TIMESTAMP;
    }

    /** How long a string or binary value is made when nothing else is known. */
    public static int usualLength(SqlType type) {
        return Math.min(type.size(), USUAL_LENGTH);
    }

    /**
     * A value of a type.
     *
     * @param number an integer expression that is not negative
     * @param length of a string or binary value
     */
    public static String expression(SqlType type, String number, int length) {
        int size = Math.max(1, Math.min(length, type.size()));
        return switch (type.kind()) {
            case BIT -> "(" + number + ") % 2";
            case TINYINT -> "(" + number + ") % 256";
            case SMALLINT -> "(" + number + ") % 32768";
            case INT, BIGINT, REAL, FLOAT -> number;
            case SMALLMONEY, MONEY, DECIMAL, NUMERIC -> exact(type, number);
            case DATE, SMALLDATETIME -> "DATEADD(DAY, (" + number + ") % 18000, CAST('2027-01-01' AS " + type + "))";
            case TIME, DATETIME, DATETIME2, DATETIMEOFFSET ->
                "DATEADD(SECOND, " + number + ", CAST('2027-01-01 00:00' AS " + type + "))";
            case UNIQUEIDENTIFIER -> "CAST(CAST(" + number + " AS binary(16)) AS uniqueidentifier)";
            case CHAR, VARCHAR, NCHAR, NVARCHAR, TEXT, NTEXT -> text(number, size);
            case XML -> "'<x>' + " + text(number, size) + " + '</x>'";
            case BINARY, VARBINARY, IMAGE, TIMESTAMP -> "CAST(" + text(number, size) + " AS varbinary(max))";
        };
    }

    private static String exact(SqlType type, String number) {
        int wholeDigits = Math.min(9, type.size() - type.scale() - (type.kind().isMoney() ? 1 : 0));
        return wholeDigits == 0 ? "(" + number + ") % 10 / 10.0" : "(" + number + ") % 1" + "0".repeat(wholeDigits);
    }

    private static String text(String number, int length) {
        return "RIGHT(REPLICATE(CAST('x' AS varchar(max)), " + length + ") + CAST(" + number + " AS varchar(20)), "
                + length + ")";
    }
}

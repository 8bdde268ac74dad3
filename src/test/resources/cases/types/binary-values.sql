-- Strings fill a binary from the left and numbers from the right; trailing zero bytes do not count.
SELECT IIF(0x01 = 0x0100, 1, 0), IIF(0x02 > 0x01FF, 1, 0), 0x123, CAST('a' AS binary(2)), CAST(258 AS binary(3)), CAST(258 AS binary(1));
--= 1 | 1 | 0x0123 | 0x6100 | 0x000102 | 0x02
GO
SELECT CONVERT(varchar, 0x4142, 0), CONVERT(varchar, 0x4142, 1), CONVERT(varchar, 0x4142, 2), CONVERT(varbinary, '0x4142', 1), 0xFF00000005 & 7;
--= AB | 0x4142 | 4142 | 0x4142 | 5
GO
SELECT CONVERT(varbinary, '414', 2);
--! 8114
GO
SELECT 0x01 & 0x01;
--! 402
GO

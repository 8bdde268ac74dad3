-- Operands meet in the higher type, and a decimal result's scale follows from its operands'.
SELECT 7 / 2, -7 / 2, -7 % 2, 1 + '2', CAST(2.9 AS int), CAST($2.5 AS int), CAST(2.5 AS decimal), CAST('true' AS bit);
--= 3 | -3 | -1 | 3 | 2 | 3 | 3 | 1
GO
SELECT 2.0 / 3, 1.10 * 2.5, 1.10 + 2.5, CAST(1 AS decimal(9, 2)) / CAST(3 AS int), $10 / 3;
--= 0.666666 | 2.750 | 3.60 | 0.3333333333333 | 3.3333
GO
SELECT CAST(0.0000009 AS decimal(30, 20)) * CAST(1 AS decimal(30, 20)), CAST(0.0000009 AS decimal(30, 10)) * CAST(1 AS decimal(30, 10));
--= 0.00000090000000000 | 0.000001
GO
SELECT CAST(1234567e0 AS varchar), CONVERT(varchar, $1234.567, 1), CAST('' AS int);
--= 1.23457e+006 | 1,234.57 | 0
GO
SELECT 1 + 'pen';
--! 245
GO
SELECT CAST('1.5' AS int);
--! 245
GO
SELECT CAST('300' AS tinyint);
--! 244
GO
SELECT CAST('3000000000' AS int);
--! 248
GO
SELECT CAST(-1 AS tinyint);
--! 220
GO
SELECT POWER(2, 31);
--! 232
GO
SELECT 2147483647 + 1;
--! 8115
GO
SELECT 1 / 0;
--! 8134
GO

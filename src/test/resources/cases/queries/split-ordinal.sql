-- STRING_SPLIT has an ordinal column only if its third argument is the constant 1.
SELECT value, ordinal FROM STRING_SPLIT('a,b', ',', 1) ORDER BY ordinal DESC;
--= b | 2
--= a | 1
GO
SELECT ordinal FROM STRING_SPLIT('a', ',', CAST(1 AS bit));
--= 1
GO
SELECT * FROM STRING_SPLIT('a', ',', NULL);
--= a
GO
SELECT ordinal FROM STRING_SPLIT('a', ',', 0);
--! 207
GO
SELECT * FROM STRING_SPLIT('a', ',', 2);
--! 4199
GO
SELECT * FROM STRING_SPLIT('a', ',', '1');
--! 8116
GO
DECLARE @numbered bit = 1;
SELECT * FROM STRING_SPLIT('a', ',', @numbered);
--! 8748

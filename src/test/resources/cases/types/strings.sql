-- Case and trailing spaces do not count, accents do, and CAST cuts silently.
SELECT IIF('a' = 'A  ', 1, 0), IIF('e' = 'é', 1, 0), IIF('a' LIKE 'a ', 1, 0), IIF('a ' LIKE 'a', 1, 0), IIF('B' LIKE '[a-c]', 1, 0), IIF('5%' LIKE '_!%' ESCAPE '!', 1, 0);
--= 1 | 0 | 0 | 1 | 1 | 1
GO
DECLARE @s varchar = 'abc'; SELECT @s, LEN(CAST(REPLICATE('x', 40) AS varchar)), CAST(1234 AS varchar(2)), CAST('Łж' AS nvarchar(2));
--= a | 30 | * | L?
GO
SELECT CAST(1234 AS nvarchar(2));
--! 8115
GO

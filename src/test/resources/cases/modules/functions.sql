-- Functions compute a value or a table, and may change nothing.
CREATE FUNCTION dbo.fact (@n int = 3) RETURNS bigint AS BEGIN IF @n <= 1 RETURN 1; RETURN @n * dbo.fact(@n - 1); END
GO
CREATE FUNCTION dbo.upto (@n int) RETURNS TABLE AS RETURN WITH c AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM c WHERE i < @n) SELECT i FROM c;
GO
CREATE FUNCTION dbo.pair (@n int) RETURNS @r TABLE (v int) AS BEGIN INSERT @r VALUES (@n), (-@n); RETURN; END
GO
SELECT dbo.fact(5), dbo.fact(DEFAULT);
--= 120 | 6
GO
SELECT a.i, SUM(b.i), MIN(p.v) FROM dbo.upto(3) a CROSS APPLY dbo.upto(a.i) b CROSS APPLY dbo.pair(b.i) p GROUP BY a.i;
--= 1 | 2 | -1
--= 2 | 6 | -2
--= 3 | 12 | -3
GO
SELECT dbo.fact();
--! 313
GO
SELECT COUNT(*) FROM dbo.upto(102);
--! 530
GO
SELECT COUNT(*) FROM dbo.upto(500) OPTION (MAXRECURSION 0);
--= 500
GO
WITH c AS (SELECT 'a' AS s UNION ALL SELECT s + 'a' FROM c) SELECT * FROM c;
--! 240
GO
CREATE FUNCTION dbo.noisy () RETURNS int AS BEGIN PRINT 1; RETURN 1; END
--! 443
GO

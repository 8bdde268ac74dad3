-- GROUP BY and ORDER BY recognise an expression of the select list whatever its letter case.
CREATE TABLE t (n int);
INSERT t VALUES (2), (3), (4);
GO
DECLARE @Width int = 2;
SELECT CAST(n / @Width AS VARCHAR(3)), COUNT(*) FROM t GROUP BY cast(N / @width AS varchar(3)) ORDER BY 1;
--= 1 | 2
--= 2 | 1
GO
SELECT DISTINCT CAST(n / 2 AS BIGINT) FROM t ORDER BY cast(n / 2 AS bigint) DESC;
--= 2
--= 1
GO
SELECT CAST(n AS varchar(3)) FROM t GROUP BY CAST(n AS varchar(4));
--! 8120
GO
SELECT n + 1 AS next, n + 2 AS next FROM t ORDER BY next;
--! 209

-- Aggregates pass over NULLs with a warning, and may not be nested.
CREATE TABLE t (g int, n int, s varchar(5)); INSERT t VALUES (1, 2, 'b'), (1, 4, 'a'), (1, 9, NULL), (2, NULL, 'c');
SELECT COUNT(n), AVG(n), VAR(n), STDEVP(g), CHECKSUM_AGG(n) FROM t;
--= 3 | 5 | 13 | 0.4330~1% | 15
--~ Null value is eliminated
GO
SELECT g, STRING_AGG(s, ', ') WITHIN GROUP (ORDER BY n DESC), STDEV(g) FROM t GROUP BY g ORDER BY g;
--= 1 | a, b | 0
--= 2 | c | NULL
GO
SELECT COUNT(*), SUM(n), STRING_AGG(s, ',') FROM t WHERE g = 3;
--= 0 | NULL | NULL
GO
SELECT STRING_AGG(REPLICATE(s, 5000), ',') FROM t;
--! 9829
GO
SELECT MAX(SUM(n)) FROM t;
--! 130
GO
SELECT SUM((SELECT 1)) FROM t;
--! 130
GO
SELECT COUNT(*) FROM t GROUP BY 1;
--! 164
GO
SELECT COUNT(*) FROM t GROUP BY SUM(n);
--! 144
GO
SELECT SUM(s) FROM t;
--! 8117
GO

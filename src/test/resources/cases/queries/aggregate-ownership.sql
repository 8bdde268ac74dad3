-- An aggregate of outer references alone belongs to the outer query, and may not mix in inner columns.
CREATE TABLE t (g int, v int);
INSERT t VALUES (1, 10), (1, 20), (2, 5), (2, NULL);
GO
SELECT (SELECT MAX(t.v)) FROM t;
--= 20
GO
SELECT g, (SELECT COUNT(*) FROM t u WHERE u.v < MAX(t.v)) FROM t GROUP BY g ORDER BY g;
--= 1 | 2
--= 2 | 0
GO
SELECT g FROM t GROUP BY g HAVING EXISTS (SELECT 1 FROM t u WHERE u.v = SUM(t.v));
--= 2
GO
SELECT g FROM t WHERE v = (SELECT MAX(t.v) FROM t u);
--! 147
GO
SELECT g, (SELECT MAX(t.v)) FROM t;
--! 8120
GO
SELECT (SELECT SUM(t.v + u.v) FROM t u) FROM t;
--! 8124
GO
-- A parameter is no outer reference.
CREATE FUNCTION dbo.Scaled (@by int) RETURNS TABLE AS RETURN SELECT SUM(v * @by) AS total, SUM(@by) AS weights FROM t;
GO
SELECT total, weights FROM dbo.Scaled(2);
--= 70 | 8

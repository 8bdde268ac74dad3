-- Each clause has its own error for a column that is neither grouped nor aggregated.
CREATE TABLE t (g int, v int);
GO
SELECT v FROM t GROUP BY g;
--! 8120
GO
SELECT g FROM t GROUP BY g HAVING v > 1;
--! 8121
GO
SELECT g FROM t GROUP BY g ORDER BY v;
--! 8127
GO
SELECT ABS(DISTINCT v) FROM t;
--! 195

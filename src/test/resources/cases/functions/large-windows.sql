-- A window over more rows than one pass of its sort keeps still numbers each of them once, in order.
SELECT COUNT(*), SUM(IIF(n + value = 540001, 1, 0)) FROM (SELECT value, ROW_NUMBER() OVER (ORDER BY value DESC) n FROM GENERATE_SERIES(1, 540000)) x;
--= 540000 | 540000
GO

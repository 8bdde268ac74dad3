-- An aggregate of distinct values leaves NULLs out with the same warning as any other.
SELECT COUNT(DISTINCT V), SUM(DISTINCT V) FROM (VALUES (2), (2), (NULL)) t (V);
--= 1 | 2
--~ Null value is eliminated
GO

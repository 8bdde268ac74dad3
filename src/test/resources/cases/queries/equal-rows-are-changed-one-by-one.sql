-- A join or a MERGE changes each of several equal rows once, in a heap and under a clustered key that is not unique.
CREATE TABLE heap (K int, V int); CREATE TABLE tree (K int, V int); CREATE CLUSTERED INDEX byK ON tree (K);
INSERT heap SELECT 1, 0 FROM GENERATE_SERIES(1, 100); INSERT tree SELECT K, V FROM heap;
GO
UPDATE h SET V += 1 FROM heap h JOIN (VALUES (1), (1)) s (K) ON s.K = h.K;
UPDATE t SET V += 1 FROM tree t JOIN (VALUES (1), (1)) s (K) ON s.K = t.K;
MERGE heap USING (VALUES (1)) s (K) ON s.K = heap.K WHEN MATCHED THEN UPDATE SET V += 1;
MERGE tree USING (VALUES (1)) s (K) ON s.K = tree.K WHEN MATCHED THEN UPDATE SET V += 1;
SELECT COUNT(*), MIN(V), MAX(V) FROM heap UNION ALL SELECT COUNT(*), MIN(V), MAX(V) FROM tree;
--= 100 | 2 | 2
--= 100 | 2 | 2
GO

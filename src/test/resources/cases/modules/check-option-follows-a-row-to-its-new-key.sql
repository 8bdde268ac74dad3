-- WITH CHECK OPTION passes a row that stays in the view, even if its clustered key becomes a duplicate or stops being one.
CREATE TABLE t (K int, V int); CREATE CLUSTERED INDEX byK ON t (K); INSERT t VALUES (1, 1), (2, 2), (3, 3), (3, 4);
GO
CREATE VIEW small AS SELECT K, V FROM t WHERE K < 10 WITH CHECK OPTION;
GO
UPDATE small SET K = 1 WHERE V = 2;
GO
UPDATE small SET K = 5 WHERE V = 4;
GO
MERGE small USING (VALUES (3)) s (V) ON s.V = small.V WHEN MATCHED THEN UPDATE SET K = 5;
GO
INSERT small VALUES (1, 1);
GO
UPDATE small SET K = 10 WHERE V = 2;
--! 550
GO
SELECT K, V FROM t ORDER BY K, V;
--= 1 | 1
--= 1 | 1
--= 1 | 2
--= 5 | 3
--= 5 | 4
GO

-- A view or common table can be changed if the change reaches plain columns of one table.
CREATE TABLE t (Id int PRIMARY KEY, V int); CREATE TABLE u (Id int, W int); INSERT t VALUES (1, 1), (2, 20); INSERT u VALUES (1, 7), (1, 7), (2, 8);
GO
CREATE VIEW small (K, Amount) AS SELECT Id, V FROM t WHERE V < 10 WITH CHECK OPTION;
GO
INSERT small VALUES (3, 3); UPDATE small SET Amount += 1; DELETE small WHERE K = 1; SELECT * FROM t;
--= 2 | 20
--= 3 | 4
GO
UPDATE small SET Amount = 99;
--! 550
GO
CREATE OR ALTER VIEW small AS SELECT t.Id, V, W, V + W AS Total FROM t JOIN u ON u.Id = t.Id;
GO
UPDATE small SET W = 9; SELECT Total FROM dbo.small;
--= 29
GO
UPDATE small SET W = 1, V = 1;
--! 4405
GO
UPDATE small SET Total = 1;
--! 4406
GO
WITH numbered AS (SELECT ROW_NUMBER() OVER (PARTITION BY Id ORDER BY W) AS N FROM u) DELETE numbered WHERE N > 1; SELECT * FROM u;
--= 1 | 7
--= 2 | 9
GO
CREATE VIEW broken AS SELECT * FROM absent;
--! 208
GO
SELECT 1; CREATE VIEW late AS SELECT 1 AS a;
--! 111
GO
DROP TABLE small;
--! 3705
GO
DROP TABLE u; SELECT * FROM small;
--! 208
--! 4413
GO
WITH c AS (SELECT * FROM t) DELETE c FROM c AS x WHERE x.Id = 2; SELECT Id FROM t;
--= 3
GO

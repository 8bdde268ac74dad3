-- Each joined row takes the first WHEN clause that fits it, and no target row may be updated twice.
CREATE TABLE t (Id int PRIMARY KEY, V int); INSERT t VALUES (1, 10), (2, 20), (3, 30);
GO
DECLARE @log TABLE (Verb nvarchar(10), Id int, Old int, New int);
MERGE t USING (VALUES (1, 11), (2, NULL), (4, 44)) s (Id, V) ON s.Id = t.Id
WHEN MATCHED AND s.V IS NULL THEN DELETE WHEN MATCHED THEN UPDATE SET V = s.V
WHEN NOT MATCHED THEN INSERT VALUES (Id, V) WHEN NOT MATCHED BY SOURCE THEN UPDATE SET V = -V
OUTPUT $action, ISNULL(s.Id, deleted.Id), deleted.V, inserted.V INTO @log;
SELECT * FROM @log ORDER BY Id;
--= UPDATE | 1 | 10 | 11
--= DELETE | 2 | 20 | NULL
--= UPDATE | 3 | 30 | -30
--= INSERT | 4 | NULL | 44
GO
MERGE t USING (VALUES (1), (1)) s (Id) ON s.Id = t.Id WHEN MATCHED THEN UPDATE SET V = 0;
--! 8672
GO
MERGE t USING (VALUES (1), (1)) s (Id) ON s.Id = t.Id WHEN MATCHED THEN DELETE; SELECT @@ROWCOUNT;
--= 1
GO
MERGE t USING t s ON s.Id = t.Id WHEN MATCHED THEN DELETE
--! 10713
GO
MERGE t USING t s ON s.Id = t.Id WHEN MATCHED THEN DELETE WHEN MATCHED AND 1 = 1 THEN UPDATE SET V = 1;
--! 5324
GO

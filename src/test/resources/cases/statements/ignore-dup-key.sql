-- With IGNORE_DUP_KEY, an INSERT leaves out the rows whose key is taken and warns; an UPDATE still fails.
CREATE TABLE #Tag (Id int PRIMARY KEY WITH (IGNORE_DUP_KEY = ON), Name varchar(10));
INSERT #Tag VALUES (1, 'first');
GO
INSERT #Tag VALUES (1, 'again'), (2, 'second'), (2, 'second');
SELECT @@ROWCOUNT;
SELECT Id, Name FROM #Tag ORDER BY Id;
--= 1
--= 1 | first
--= 2 | second
--~ Duplicate key was ignored.
GO
UPDATE #Tag SET Id = 1 WHERE Id = 2;
--! 2627
GO
CREATE INDEX ByName ON #Tag (Name) WITH (IGNORE_DUP_KEY = ON);
--! 1916

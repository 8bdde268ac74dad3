-- CHANGETABLE gives one row per key, with the net operation since the version and the columns that were set.
CREATE DATABASE Shop;
GO
USE Shop;
GO
ALTER DATABASE Shop SET CHANGE_TRACKING = ON;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Price int NULL, Stock int NULL);
ALTER TABLE dbo.Item ENABLE CHANGE_TRACKING WITH (TRACK_COLUMNS_UPDATED = ON);
GO
INSERT dbo.Item (Id) VALUES (1), (2), (3), (4), (5);
INSERT dbo.Item (Id) VALUES (6), (7);
UPDATE dbo.Item SET Name = Name WHERE Id IN (1, 6);
UPDATE dbo.Item SET Stock = 1 WHERE Id = 1;
DELETE dbo.Item WHERE Id IN (2, 3, 7);
INSERT dbo.Item (Id) VALUES (3);
UPDATE dbo.Item SET Id = 8 WHERE Id = 4;
UPDATE dbo.Item SET Name = 'x', Price = 1, Stock = 1 WHERE Id = 5;
SELECT * FROM CHANGETABLE(CHANGES dbo.Item, 1) AS c;
--= 4 | NULL | U | 0x000000000200000004000000 | NULL | 1
--= 5 | NULL | D | NULL | NULL | 2
--= 6 | 6 | U | NULL | NULL | 3
--= 7 | NULL | D | NULL | NULL | 4
--= 8 | NULL | U | NULL | NULL | 5
--= 3 | 2 | I | NULL | NULL | 6
--= 5 | 2 | D | NULL | NULL | 7
--= 7 | 7 | I | NULL | NULL | 8
GO
SELECT Id, CHANGE_TRACKING_IS_COLUMN_IN_MASK(COLUMNPROPERTY(OBJECT_ID('dbo.Item'), 'Name', 'ColumnId'), SYS_CHANGE_COLUMNS),
       CHANGE_TRACKING_IS_COLUMN_IN_MASK(3, SYS_CHANGE_COLUMNS)
FROM CHANGETABLE(CHANGES dbo.Item, 1) AS c WHERE Id IN (1, 5);
SELECT COUNT(*) FROM CHANGETABLE(CHANGES dbo.Item, NULL) AS c;
SELECT COUNT(*) FROM CHANGETABLE(CHANGES dbo.Item, 8) AS c;
--= 1 | 1 | 0
--= 5 | 1 | 1
--= 8
--= 0
GO
SELECT * FROM CHANGETABLE(CHANGES dbo.Item, 0);
--! 22104
GO
SELECT * FROM CHANGETABLE(CHANGES dbo.Item, CHANGE_TRACKING_CURRENT_VERSION()) AS c;
--! any
GO
-- MERGE and cascading deletes are tracked too, under one version for the statement.
CREATE TABLE dbo.Part (ItemId int REFERENCES dbo.Item ON DELETE CASCADE, Code varchar(5), PRIMARY KEY (ItemId, Code));
INSERT dbo.Part VALUES (1, 'a'), (1, 'b');
ALTER TABLE dbo.Part ENABLE CHANGE_TRACKING;
GO
MERGE dbo.Item AS t USING (VALUES (1), (3), (9)) AS s (Id) ON t.Id = s.Id
WHEN MATCHED AND s.Id = 1 THEN DELETE
WHEN MATCHED THEN UPDATE SET Price = 2
WHEN NOT MATCHED THEN INSERT (Id) VALUES (s.Id);
SELECT Id, SYS_CHANGE_VERSION, SYS_CHANGE_OPERATION, SYS_CHANGE_COLUMNS FROM CHANGETABLE(CHANGES dbo.Item, 8) AS c;
SELECT ItemId, Code, SYS_CHANGE_VERSION, SYS_CHANGE_OPERATION FROM CHANGETABLE(CHANGES dbo.Part, 8) AS c;
--= 1 | 9 | D | NULL
--= 3 | 9 | U | 0x0000000003000000
--= 9 | 9 | I | NULL
--= 1 | a | 9 | D
--= 1 | b | 9 | D
GO

-- A version goes to each committed transaction that changed a tracked row, in commit order, and survives a crash.
CREATE DATABASE Shop;
GO
USE Shop;
GO
ALTER DATABASE Shop SET CHANGE_TRACKING = ON;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Price int NULL, Stock int NULL);
ALTER TABLE dbo.Item ENABLE CHANGE_TRACKING WITH (TRACK_COLUMNS_UPDATED = ON);
GO
CREATE TABLE dbo.Other (Id int);
INSERT dbo.Other VALUES (1);
UPDATE dbo.Item SET Price = 1;
BEGIN TRAN; INSERT dbo.Item (Id) VALUES (1); ROLLBACK;
BEGIN TRAN; SAVE TRAN s; INSERT dbo.Item (Id) VALUES (1); ROLLBACK TRAN s; COMMIT;
SELECT CHANGE_TRACKING_CURRENT_VERSION();
--= 0
GO
BEGIN TRAN;
INSERT dbo.Item (Id) VALUES (1);
INSERT dbo.Item (Id) VALUES (2);
SELECT COUNT(*) FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
--= 0
GO
--lab connection B
USE Shop;
INSERT dbo.Item (Id) VALUES (3);
GO
SELECT Id, SYS_CHANGE_VERSION FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
--= 3 | 1
GO
--lab connection A
UPDATE dbo.Item SET Price = 5 WHERE Id = 3;
COMMIT;
SELECT Id, SYS_CHANGE_VERSION, SYS_CHANGE_OPERATION FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
SELECT SYS_CHANGE_VERSION FROM CHANGETABLE(VERSION dbo.Item, (Id), (3)) AS v;
--= 1 | 2 | I
--= 2 | 2 | I
--= 3 | 2 | I
--= 2
GO
BEGIN TRAN;
DELETE dbo.Item;
CHECKPOINT;
GO
--lab crash
USE Shop;
GO
INSERT dbo.Item (Id) VALUES (4);
SELECT Id, SYS_CHANGE_VERSION FROM CHANGETABLE(CHANGES dbo.Item, 2) AS c;
SELECT commit_ts FROM sys.dm_tran_commit_table;
--= 4 | 3
--= 1
--= 2
--= 3
GO
-- The insert logs a row in the table, and one in each index of the side table and of the commit table.
DECLARE @before int = (SELECT COUNT(*) FROM sys.fn_dblog(NULL, NULL) WHERE Operation = 'LOP_INSERT_ROWS');
INSERT dbo.Item (Id) VALUES (5);
SELECT COUNT(*) - @before FROM sys.fn_dblog(NULL, NULL) WHERE Operation = 'LOP_INSERT_ROWS';
--= 5
GO

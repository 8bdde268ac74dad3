-- TRUNCATE and auto cleanup discard changes and raise the minimum valid version; an older version raises no error.
CREATE DATABASE Shop;
GO
USE Shop;
GO
ALTER DATABASE Shop SET CHANGE_TRACKING = ON;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Price int NULL, Stock int NULL);
ALTER TABLE dbo.Item ENABLE CHANGE_TRACKING WITH (TRACK_COLUMNS_UPDATED = ON);
GO
INSERT dbo.Item (Id) VALUES (1), (2);
BEGIN TRAN; TRUNCATE TABLE dbo.Item; ROLLBACK;
SELECT COUNT(*), CHANGE_TRACKING_MIN_VALID_VERSION(OBJECT_ID('dbo.Item')) FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
TRUNCATE TABLE dbo.Item;
SELECT COUNT(*), CHANGE_TRACKING_MIN_VALID_VERSION(OBJECT_ID('dbo.Item')) FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
--= 2 | 0
--= 0 | 1
GO
INSERT dbo.Item (Id) VALUES (3);
GO
--lab agent stop
--lab wait 1d
INSERT dbo.Item (Id) VALUES (4);
GO
--lab wait 25h
SELECT Id FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
SELECT min_valid_version, cleanup_version FROM sys.change_tracking_tables;
--= 4
--= 2 | 2
GO
ALTER DATABASE Shop SET CHANGE_TRACKING (AUTO_CLEANUP = OFF);
GO
--lab wait 5d
SELECT Id FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
ALTER DATABASE Shop SET CHANGE_TRACKING (AUTO_CLEANUP = ON);
--= 4
GO
--lab wait 31m
SELECT COUNT(*), CHANGE_TRACKING_CURRENT_VERSION() FROM CHANGETABLE(CHANGES dbo.Item, 0) AS c;
--= 0 | 3
GO

-- The last growth is cut to MAXSIZE. A statement that still does not fit gets 9002 and is rolled back.
CREATE DATABASE D ON (NAME = D, FILENAME = 'd.mdf') LOG ON (NAME = D_log, FILENAME = 'd.ldf', SIZE = 1 MB, MAXSIZE = 2 MB, FILEGROWTH = 768 KB);
GO
USE D;
CREATE TABLE T (Id int CONSTRAINT PK PRIMARY KEY, Pad char(996) NOT NULL);
INSERT T SELECT n, 'x' FROM (SELECT TOP (5000) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
--! 9002
--~ full due to 'ACTIVE_TRANSACTION'
--~ an open transaction holds
GO
SELECT size * 8 FROM sys.database_files WHERE type = 1;
SELECT COUNT(*) FROM T;
--= 2048
--= 0
GO
-- Small transactions fit, however many there are.
SET NOCOUNT ON;
DECLARE @id int = 0;
WHILE @id < 5000 BEGIN INSERT T VALUES (@id, 'x'); SET @id += 1; END
GO
-- Undoing these deletes logs more than the deletes did.
DELETE T;
--! 9002
GO
SELECT size * 8 FROM sys.database_files WHERE type = 1;
SELECT COUNT(*) FROM T;
--= 2048
--= 5000
GO
-- A full log ends the batch and its transaction, so a loop that fills the log stops.
BEGIN TRANSACTION;
WHILE 1 = 1 UPDATE T SET Pad = REPLICATE(CASE WHEN Pad LIKE 'y%' THEN 'z' ELSE 'y' END, 996) WHERE Id < 50;
--! 9002
GO
SELECT @@TRANCOUNT, COUNT(*) FROM T WHERE Pad = 'x';
--= 0 | 5000
GO

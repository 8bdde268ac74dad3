-- A shrink removes only reusable VLFs from the end of the file, and leaves at least two.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int CONSTRAINT PK PRIMARY KEY, Pad char(996) NOT NULL);
BEGIN TRAN;
INSERT T SELECT n, 'x' FROM (SELECT TOP (9000) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
GO
--lab connection B
USE D;
DBCC SHRINKFILE (D_log, 1);
--= 5 | 2 | 9216 | 1024 | * | *
--~ the logical log file located at the end of the file is in use
GO
--lab connection A
DBCC SHRINKFILE (D_log, 1);
--! 8920
GO
COMMIT;
CHECKPOINT;
-- This one only moves the writing to the front of the file.
DBCC SHRINKFILE (2) WITH NO_INFOMSGS;
CHECKPOINT;
DBCC SHRINKFILE (2) WITH NO_INFOMSGS;
SELECT size * 8 FROM sys.database_files WHERE type = 1;
DBCC SHRINKFILE ('D_log', 1) WITH NO_INFOMSGS;
SELECT COUNT(*) FROM sys.dm_db_log_info(DB_ID());
--= 8192
--= 2
GO
DBCC SHRINKFILE (Nothing, 1);
--! 8985
GO

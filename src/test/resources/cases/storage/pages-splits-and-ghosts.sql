-- A page holds floor(8096 / (row + 2)) rows. Deleted rows keep their pages until ghost cleanup.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int CONSTRAINT PK PRIMARY KEY, Pad char(996) NOT NULL);
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
INSERT T VALUES (1, 'x');
EXEC sp_spaceused 'T';
--= 0 | 0 | 0 | 0
--= T | 1 | 72 KB | 8 KB | 8 KB | 56 KB
GO
-- 8 rows of 1,007 bytes fit a page: 20 leaves, a root and a map, in 3 extents.
INSERT T SELECT n + 1, 'x' FROM (SELECT TOP (159) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
--= 20 | 22 | 25 | 160
GO
-- The third page is the first whose split adds neither a level nor an extent.
SELECT SUM([Log Record Length]) FROM sys.fn_dblog(NULL, NULL) WHERE [Transaction ID] = (
    SELECT [Transaction ID] FROM sys.fn_dblog(NULL, NULL) WHERE [Transaction Name] = 'SplitPage'
    ORDER BY [Current LSN] OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY);
--= 1064
GO
DELETE T WHERE Id > 8;
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
WAITFOR DELAY '00:00:06';
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
SELECT COUNT(*) FROM sys.fn_dblog(NULL, NULL) WHERE Operation = 'LOP_EXPUNGE_ROWS';
--= 20 | 22 | 25 | 8
--= 1 | 3 | 9 | 8
--= 152
GO
-- A row before all others splits the full page in the middle.
INSERT T VALUES (0, 'x');
SELECT [Log Record Length] FROM sys.fn_dblog(NULL, NULL) WHERE Operation = 'LOP_INSERT_ROWS' AND [Log Record Length] > 2000;
--= 5120
GO
EXEC sp_spaceused 'Nothing';
--! 15009
GO

-- A heap keeps its emptied pages, and new rows take the room of deleted ones at once.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int NOT NULL, Pad char(996) NOT NULL);
INSERT T SELECT n, 'x' FROM (SELECT TOP (80) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
DELETE T WHERE Id % 2 = 0;
INSERT T SELECT n + 100, 'x' FROM (SELECT TOP (40) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
DELETE T;
--= 10 | 11 | 17 | 80
--= 10 | 11 | 17 | 80
GO
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
INSERT T SELECT n, 'x' FROM (SELECT TOP (81) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
SELECT in_row_data_page_count, used_page_count, reserved_page_count, row_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
--= 10 | 11 | 17 | 0
--= 11 | 12 | 17 | 81
GO
BEGIN TRAN;
DELETE T WHERE Id <= 20;
INSERT T SELECT n + 200, 'x' FROM (SELECT TOP (20) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
ROLLBACK;
GO
--lab crash
SELECT COUNT(*), SUM(Id) FROM D.dbo.T;
--= 81 | 3321
GO

-- A value past 8,000 bytes lies on pages of its own, behind a 24-byte pointer.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int CONSTRAINT PK PRIMARY KEY, Body varchar(max));
INSERT T VALUES (1, REPLICATE(CAST('x' AS varchar(max)), 70000));
-- The row is 4 + 4 + 3 + 4 + 24 = 39 bytes.
SELECT Operation, [Log Record Length] FROM sys.fn_dblog(NULL, NULL)
WHERE AllocUnitName LIKE 'dbo.T.PK' AND [Slot ID] IS NOT NULL;
SELECT in_row_data_page_count, lob_used_page_count FROM sys.dm_db_partition_stats WHERE object_id = OBJECT_ID('T');
--= LOP_INSERT_ROWS | 140
--= 1 | 10~10%
GO
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table N'dbo', N'T', @role_name = NULL;
GO
UPDATE T SET Body += 'y';
--! 7139
GO
EXEC sp_configure 'max text repl size', -1;
RECONFIGURE;
UPDATE T SET Body += 'y';
SELECT LEN(Body) FROM T;
--= 70001
GO

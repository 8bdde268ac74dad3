-- A row record is a header, a table of element lengths, and its elements, each padded to 4 bytes.
--lab agent stop
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id bigint CONSTRAINT PK PRIMARY KEY, Code char(3) NOT NULL, Qty int NOT NULL, Name nvarchar(50));
-- The row is 4 + 15 + 3 + 4 + 10 = 36 bytes and later 40, its key 12, and the locks 28.
INSERT T VALUES (1, 'abc', 1, N'abcde');
UPDATE T SET Qty = 2;
UPDATE T SET Qty = 2;
UPDATE T SET Code = 'xyz', Qty = 3;
UPDATE T SET Name = N'abcdefg';
SELECT Operation, [Log Record Length], [Num Elements] FROM sys.fn_dblog(NULL, NULL)
WHERE AllocUnitName LIKE 'dbo.T.PK' AND [Slot ID] IS NOT NULL;
--= LOP_INSERT_ROWS | 136 | 3
--= LOP_MODIFY_ROW | 124 | 6
--= LOP_MODIFY_COLUMNS | 148 | 8
--= LOP_MODIFY_ROW | 144 | 6
GO
SELECT TOP (1) [Offset in Row], [Modify Size], [RowLog Contents 0], [RowLog Contents 1] FROM ::fn_dblog(NULL, NULL)
WHERE Operation = 'LOP_MODIFY_ROW' AND Context = 'LCX_CLUSTERED';
--= 15 | 1 | 0x01 | 0x02
GO
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table N'dbo', N'T', @role_name = NULL;
GO
UPDATE T SET Qty = Qty;
DELETE T;
SELECT Operation, Context, [Log Record Length], [Log Reserve] FROM fn_dblog(NULL, NULL) WHERE Description = 'REPLICATE' AND AllocUnitName = 'dbo.T.PK';
--= LOP_MODIFY_ROW | LCX_CLUSTERED | 196 | 222
--= LOP_DELETE_ROWS | LCX_MARK_AS_GHOST | 136 | 218
GO

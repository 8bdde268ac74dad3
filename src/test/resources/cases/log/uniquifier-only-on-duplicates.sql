-- In a clustered index that is not unique, only a repeated key carries a uniquifier.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (K int NOT NULL, V int NOT NULL);
CREATE CLUSTERED INDEX CX ON T (K);
-- 15 bytes, or 15 + 2 + 2 + 4 with the uniquifier.
INSERT T VALUES (1, 1), (1, 2);
UPDATE T SET K = 9 WHERE V = 2;
SELECT Operation, [Log Record Length] FROM sys.fn_dblog(NULL, NULL)
WHERE AllocUnitName LIKE 'dbo.T.CX' AND [Slot ID] IS NOT NULL;
--= LOP_INSERT_ROWS | 116
--= LOP_INSERT_ROWS | 124
--= LOP_DELETE_ROWS | 120
--= LOP_INSERT_ROWS | 116
GO

-- A nonclustered index logs a delete and an insert for its key, a modify for an included column, and nothing for others.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int PRIMARY KEY, Qty int NOT NULL, Shown int NOT NULL, Other int NOT NULL);
CREATE INDEX IX ON T (Qty) INCLUDE (Shown);
-- An entry is 1 + 12 + 3 = 16 bytes, and its key 1 + 8 + 3 = 12.
INSERT T VALUES (1, 1, 1, 1);
UPDATE T SET Other = 2;
UPDATE T SET Shown = 2;
UPDATE T SET Qty = 2;
SELECT Operation, Context, [Log Record Length] FROM sys.fn_dblog(NULL, NULL)
WHERE AllocUnitName LIKE 'dbo.T.IX' AND [Slot ID] IS NOT NULL;
--= LOP_INSERT_ROWS | LCX_INDEX_LEAF | 116
--= LOP_MODIFY_ROW | LCX_INDEX_LEAF | 124
--= LOP_DELETE_ROWS | LCX_MARK_AS_GHOST | 112
--= LOP_INSERT_ROWS | LCX_INDEX_LEAF | 116
GO

-- A rollback logs a compensation for each change, newest first, and ends with an abort.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int PRIMARY KEY, V int NOT NULL);
INSERT T VALUES (1, 1);
CHECKPOINT;
BEGIN TRAN;
INSERT T VALUES (2, 2);
SAVE TRAN sp1;
UPDATE T SET V = 5 WHERE Id = 1;
DELETE T WHERE Id = 1;
SELECT database_transaction_state, database_transaction_log_record_count, database_transaction_log_bytes_used, database_transaction_log_bytes_reserved
FROM sys.dm_tran_database_transactions WHERE transaction_id = CURRENT_TRANSACTION_ID();
ROLLBACK;
SELECT Operation, [Log Record Length], [Log Reserve], Description FROM sys.fn_dblog(NULL, NULL) WHERE [Transaction ID] <> '0000:00000000';
--= 4 | 5 | 516 | 9958
--= LOP_BEGIN_XACT | 120 | 9400 | user_transaction;0x01
--= LOP_INSERT_ROWS | 116 | 178 |
--= LOP_MARK_SAVEPOINT | 48 | 0 |
--= LOP_MODIFY_ROW | 120 | 186 |
--= LOP_DELETE_ROWS | 112 | 194 |
--= LOP_INSERT_ROWS | 88 | -90 | COMPENSATION
--= LOP_MODIFY_ROW | 80 | -82 | COMPENSATION
--= LOP_DELETE_ROWS | 72 | -74 | COMPENSATION
--= LOP_ABORT_XACT | 84 | 0 |
GO

-- fn_dblog starts where the last truncation stopped, and each commit closes a block of whole sectors.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int PRIMARY KEY, V int NOT NULL);
INSERT T VALUES (1, 1);
CHECKPOINT;
SELECT Operation, [Log Record Length] FROM sys.fn_dblog(NULL, NULL);
--= LOP_BEGIN_CKPT | 96
--= LOP_XACT_CKPT | 28
--= LOP_END_CKPT | 136
GO
DECLARE @before bigint = (SELECT used_log_space_in_bytes FROM sys.dm_db_log_space_usage);
UPDATE T SET V = 2;
UPDATE T SET V = 3;
SELECT used_log_space_in_bytes - @before FROM sys.dm_db_log_space_usage;
--= 1024
GO
DECLARE @lsn nvarchar(25) = (SELECT '0x' + MAX([Current LSN]) FROM sys.fn_dblog(NULL, NULL) WHERE Operation = 'LOP_MODIFY_ROW');
SELECT Operation FROM sys.fn_dblog(@lsn, NULL);
SELECT Operation FROM sys.fn_dblog(@lsn, @lsn);
SELECT COUNT(*) FROM sys.fn_dblog(NULL, NULL) AS r JOIN sys.dm_db_log_stats(DB_ID()) AS s ON r.[Current LSN] = s.log_min_lsn AND r.[Current LSN] = s.log_checkpoint_lsn;
--= LOP_MODIFY_ROW
--= LOP_COMMIT_XACT
--= LOP_MODIFY_ROW
--= 1
GO
SELECT * FROM sys.fn_dblog('soon', NULL);
--! 9005
GO

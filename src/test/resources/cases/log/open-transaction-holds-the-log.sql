-- An open transaction holds the log, and the reason stays on show until the next checkpoint.
--lab agent stop
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int PRIMARY KEY);
DBCC OPENTRAN;
--~ No active open transactions.
GO
BEGIN TRAN Slow;
SELECT database_transaction_state FROM sys.dm_tran_database_transactions WHERE database_id = DB_ID();
INSERT T VALUES (1);
--= 3
GO
--lab connection B
USE D;
CHECKPOINT;
SELECT log_reuse_wait_desc FROM sys.databases WHERE name = 'D';
SELECT s.session_id, a.name FROM sys.dm_tran_session_transactions AS s JOIN sys.dm_tran_active_transactions AS a ON a.transaction_id = s.transaction_id;
DBCC OPENTRAN ('D');
--= ACTIVE_TRANSACTION
--= 52 | Slow
--~ SPID (server process ID): 52
GO
--lab connection A
COMMIT;
SELECT log_reuse_wait_desc FROM sys.databases WHERE name = 'D';
CHECKPOINT;
SELECT log_reuse_wait_desc FROM sys.databases WHERE name = 'D';
--= ACTIVE_TRANSACTION
--= NOTHING
GO
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table N'dbo', N'T', @role_name = NULL;
EXEC sys.sp_cdc_scan;
INSERT T VALUES (2);
GO
DBCC OPENTRAN;
--~ Oldest non-distributed LSN : (39:
GO
EXEC sys.sp_cdc_scan;
DBCC OPENTRAN WITH TABLERESULTS;
--= REPL_DIST_OLD_LSN | *
--= REPL_NONDIST_OLD_LSN | (0:0:0)
GO

-- The scan view keeps 32 scans and their sum; empty scans share a row, and a restart clears it.
--lab agent stop
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
SELECT COUNT(*) FROM sys.dm_cdc_log_scan_sessions;
EXEC sys.sp_cdc_scan;
EXEC sys.sp_cdc_scan;
EXEC sys.sp_cdc_scan;
EXEC sys.sp_cdc_scan;
INSERT dbo.Item VALUES (1, 'pen', 1);
EXEC sys.sp_cdc_scan;
SELECT session_id, scan_phase, tran_count, command_count, empty_scan_count FROM sys.dm_cdc_log_scan_sessions WHERE session_id > 1;
SELECT scan_phase, command_count FROM sys.dm_cdc_log_scan_sessions WHERE session_id = 0;
--= 0
--= 2 | Done | 0 | 0 | 3
--= 5 | Done | 1 | 1 | 0
--= Aggregate | 1
GO
DECLARE @i int = 2;
WHILE @i <= 50 BEGIN INSERT dbo.Item (Id) VALUES (@i); SET @i += 1; END;
EXEC sys.sp_cdc_scan @maxtrans = 1, @maxscans = 40;
SELECT COUNT(*) FROM cdc.dbo_Item_CT;
SELECT COUNT(*) FROM sys.dm_cdc_log_scan_sessions;
SELECT COUNT(*) FROM sys.dm_repl_traninfo;
--= 41
--= 33
--= 0
GO
--lab crash
USE Shop;
SELECT COUNT(*) FROM sys.dm_cdc_log_scan_sessions;
EXEC sys.sp_cdc_scan;
SELECT COUNT(*) FROM cdc.dbo_Item_CT;
--= 0
--= 50
GO

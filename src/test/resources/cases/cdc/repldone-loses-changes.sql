-- Transactions that sp_repldone declares processed are never captured.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC sys.sp_cdc_stop_job;
GO
INSERT dbo.Item VALUES (1, 'pen', 1);
INSERT dbo.Item VALUES (2, 'ink', 1);
EXEC sp_repltrans;
EXEC sp_replcounters;
--= * | *
--= * | *
--= Shop | 2 | * | * | * | *
GO
EXEC sp_repldone @xactid = NULL, @xact_segno = NULL, @numtrans = 0, @time = 0, @reset = 1;
CHECKPOINT;
SELECT log_reuse_wait_desc FROM sys.databases WHERE name = 'Shop';
INSERT dbo.Item VALUES (3, 'nib', 1);
EXEC sys.sp_cdc_scan;
SELECT Id FROM cdc.dbo_Item_CT;
--= NOTHING
--= 3
GO
USE master;
EXEC sp_repltrans;
--! 18757
GO

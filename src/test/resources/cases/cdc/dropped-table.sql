-- The instance of a dropped table stays, and keeps its name, until the scan reaches the DROP.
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
DROP TABLE dbo.Item;
SELECT has_drop_pending FROM cdc.change_tables;
--= 1
GO
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
--! 22926
GO
EXEC sys.sp_cdc_scan;
SELECT COUNT(*) FROM cdc.change_tables;
SELECT COUNT(*) FROM cdc.lsn_time_mapping;
SELECT COUNT(*) FROM msdb.dbo.sysjobs;
--= 0
--= 0
--= 0
GO

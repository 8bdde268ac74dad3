-- A connection that has scanned keeps the job out until it lets go; the job retries each minute.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC sys.sp_cdc_stop_job;
GO
EXEC sys.sp_cdc_scan;
EXEC sys.sp_cdc_start_job;
INSERT dbo.Item VALUES (1, 'pen', 1);
GO
SELECT COUNT(*) FROM cdc.dbo_Item_CT;
SELECT error_number FROM sys.dm_cdc_errors;
EXEC sp_replflush;
--= 0
--= 22903
GO
--lab wait 1m
SELECT COUNT(*) FROM cdc.dbo_Item_CT;
EXEC sys.sp_cdc_scan;
--= 1
--! 22903
GO

-- Metadata that an owner has damaged stop capture with an error, and the changes wait in the log.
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
BEGIN TRAN;
ALTER TABLE cdc.captured_columns DROP COLUMN is_computed;
EXEC sys.sp_cdc_get_captured_columns 'dbo_Item';
ROLLBACK;
--! 207
GO
DROP TABLE cdc.lsn_time_mapping;
EXEC sys.sp_cdc_scan;
EXEC sp_repltrans;
--! 208
--= * | *
GO
EXEC sys.sp_cdc_disable_db;
SELECT is_cdc_enabled FROM sys.databases WHERE name = 'Shop';
--= 0
GO

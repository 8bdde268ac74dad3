-- Jobs can be added, changed and dropped, and each takes only its own settings.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
GO
SELECT * FROM msdb.dbo.cdc_jobs;
--! 208
GO
EXEC sys.sp_cdc_change_job @maxtrans = 5;
--! 22993
GO
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
EXEC sys.sp_cdc_help_jobs;
--= * | capture | cdc.Shop_capture | 500 | 10 | 1 | 5 | 0 | 0
--= * | cleanup | cdc.Shop_cleanup | 0 | 0 | 0 | 0 | 4320 | 5000
GO
EXEC sys.sp_cdc_change_job @retention = 60;
--! 22995
GO
EXEC sys.sp_cdc_change_job N'cleanup', @maxtrans = 1;
--! 22996
GO
EXEC sys.sp_cdc_change_job N'cleanup', @retention = 0;
--! 22994
GO
EXEC sys.sp_cdc_change_job @pollinginterval = 86400;
--! 22990
GO
EXEC sys.sp_cdc_change_job N'purge';
--! 22992
GO
EXEC sys.sp_cdc_change_job @continuous = 0;
SELECT continuous, pollinginterval FROM msdb.dbo.cdc_jobs WHERE job_type = 'capture';
EXEC sys.sp_cdc_change_job @pollinginterval = 7;
SELECT continuous, pollinginterval FROM msdb.dbo.cdc_jobs_view WHERE job_type = 'capture';
--= 0 | 0
--= 1 | 7
GO
EXEC sys.sp_cdc_add_job N'capture';
--! 22836
GO
EXEC sys.sp_cdc_drop_job N' Capture ';
INSERT dbo.Item VALUES (1, 'pen', 1);
GO
EXEC sys.sp_cdc_start_job;
--! 22997
GO
SELECT COUNT(*) FROM cdc.dbo_Item_CT;
EXEC sys.sp_cdc_add_job N'capture';
--= 0
--~ Job 'cdc.Shop_capture' started successfully.
GO
SELECT COUNT(*) FROM cdc.dbo_Item_CT;
EXEC sys.sp_cdc_disable_db;
SELECT COUNT(*) FROM msdb.dbo.cdc_jobs;
--= 1
--= 0
GO

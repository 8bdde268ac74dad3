-- sp_start_job refuses a step that the job does not have.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY);
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC msdb.dbo.sp_start_job 'cdc.Shop_cleanup', @step_name = 'Step 1';
--! 14262
GO
EXEC msdb.dbo.sp_start_job 'cdc.Shop_cleanup', @step_name = 'Change Data Capture Cleanup Agent';
--~ started successfully

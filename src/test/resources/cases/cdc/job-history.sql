-- SQL Agent writes a history row when a step ends, and one with step 0 when the run does.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY);
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
SELECT j.name, h.step_id, h.run_status
FROM msdb.dbo.sysjobhistory h JOIN msdb.dbo.sysjobs j ON j.job_id = h.job_id ORDER BY j.name, h.instance_id;
--= cdc.Shop_capture | 1 | 1
--= cdc.Shop_cleanup | 1 | 1
--= cdc.Shop_cleanup | 0 | 1
GO
-- A run that goes on has no outcome yet.
SELECT j.name, h.step_name
FROM msdb.dbo.sysjobactivity a JOIN msdb.dbo.sysjobs j ON j.job_id = a.job_id
LEFT JOIN msdb.dbo.sysjobhistory h ON h.instance_id = a.job_history_id ORDER BY j.name;
--= cdc.Shop_capture | NULL
--= cdc.Shop_cleanup | (Job outcome)
GO
EXEC sys.sp_cdc_stop_job;
EXEC sys.sp_cdc_start_job;
WAITFOR DELAY '01:02:03';
EXEC sys.sp_cdc_stop_job;
SELECT TOP (2) h.step_id, h.run_status, h.run_duration
FROM msdb.dbo.sysjobhistory h JOIN msdb.dbo.sysjobs j ON j.job_id = h.job_id
WHERE j.name = 'cdc.Shop_capture' ORDER BY h.instance_id DESC;
--= 0 | 3 | 10203
--= 2 | 3 | 10203
GO
-- A capture job that is not continuous ends by itself, with success.
EXEC sys.sp_cdc_change_job 'capture', @continuous = 0;
EXEC sys.sp_cdc_start_job;
WAITFOR DELAY '00:00:02';
SELECT TOP (1) step_id, run_status FROM msdb.dbo.sysjobhistory ORDER BY instance_id DESC;
--= 0 | 1
GO
--lab wait 60d
SELECT COUNT(*) FROM msdb.dbo.sysjobhistory h JOIN msdb.dbo.sysjobs j ON j.job_id = h.job_id WHERE j.name LIKE '%cleanup';
SELECT msdb.dbo.agent_datetime(20240229, 507);
--= 100
--= 2024-02-29 00:05:07.000
GO
-- SSMS writes this before it drops a database.
EXEC msdb.dbo.sp_delete_database_backuphistory @database_name = N'Shop';
GO

-- A job's settings are rows of msdb, so adding, changing or dropping a job rolls back with its transaction.
CREATE DATABASE Shop;
GO
USE Shop; CREATE TABLE dbo.T (Id int PRIMARY KEY);
EXEC sys.sp_cdc_enable_db; EXEC sys.sp_cdc_enable_table 'dbo', 'T', @role_name = NULL;
GO
BEGIN TRAN;
EXEC sys.sp_cdc_change_job 'cleanup', @retention = 60;
SAVE TRAN later;
EXEC sys.sp_cdc_change_job 'cleanup', @retention = 5;
EXEC sys.sp_cdc_drop_job 'capture';
ROLLBACK TRAN later;
COMMIT;
SELECT job_type, retention, maxtrans FROM msdb.dbo.cdc_jobs ORDER BY job_type;
--= capture | 0 | *
--= cleanup | 60 | 0
GO
INSERT dbo.T VALUES (1); EXEC sys.sp_cdc_drop_job 'cleanup';
BEGIN TRAN; EXEC sys.sp_cdc_add_job 'cleanup'; ROLLBACK;
GO
SELECT job_type FROM msdb.dbo.cdc_jobs; SELECT COUNT(*) FROM cdc.dbo_T_CT;
--= capture
--= 1
GO
BEGIN TRAN; EXEC sys.sp_cdc_change_job 'capture', @pollinginterval = 9;
--lab crash
SELECT pollinginterval FROM msdb.dbo.cdc_jobs;
--= 5

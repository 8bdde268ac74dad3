-- msdb's tables and procedures are objects of its catalog. cdc_jobs is one only after the server's first CDC job.
SELECT OBJECT_ID('msdb.dbo.cdc_jobs'), OBJECT_ID('msdb.dbo.sysjobs', 'U'), OBJECT_ID('msdb..sp_start_job', 'P'), OBJECT_ID('dbo.sysjobs');
--= NULL | >0 | >0 | NULL
GO
SELECT name FROM msdb.sys.tables WHERE name IN ('cdc_jobs', 'sysjobs');
--= sysjobs
GO
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY);
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
SELECT OBJECT_NAME(OBJECT_ID('msdb.dbo.cdc_jobs'), DB_ID('msdb')), COL_LENGTH('msdb.dbo.cdc_jobs', 'retention');
--= cdc_jobs | 8
GO
SELECT TABLE_NAME, TABLE_TYPE FROM msdb.INFORMATION_SCHEMA.TABLES WHERE TABLE_NAME LIKE 'cdc%' ORDER BY 1;
--= cdc_jobs | BASE TABLE
--= cdc_jobs_view | VIEW
GO
SELECT c.name FROM msdb.sys.tables t JOIN msdb.sys.columns c ON c.object_id = t.object_id
WHERE t.name = 'cdc_jobs' AND t.is_ms_shipped = 1 AND c.column_id = 2;
--= job_type

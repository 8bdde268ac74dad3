-- A connector's set-up script runs as written, and its login can then do what a connector does and no more.
USE [master]
GO
CREATE DATABASE [Fleet];
GO
IF NOT EXISTS (SELECT 1 FROM sys.server_principals WHERE name = N'stream_reader')
    CREATE LOGIN [stream_reader] WITH PASSWORD = N'Example#Only1', DEFAULT_DATABASE = [Fleet],
        DEFAULT_LANGUAGE = [us_english], CHECK_EXPIRATION = OFF, CHECK_POLICY = ON;
ALTER LOGIN [stream_reader] ENABLE;
GRANT CONNECT SQL, VIEW SERVER STATE, VIEW ANY DEFINITION TO [stream_reader];
GO
USE msdb;
CREATE USER stream_reader FROM LOGIN stream_reader;
GRANT SELECT ON dbo.sysjobs TO stream_reader;
EXEC sp_addrolemember N'SQLAgentReaderRole', N'stream_reader';
GO
USE [Fleet];
EXEC dbo.sp_changedbowner @loginame = N'sa', @map = false;
ALTER DATABASE [Fleet] SET ALLOW_SNAPSHOT_ISOLATION ON;
CREATE TABLE dbo.Van (Id int IDENTITY PRIMARY KEY, Plate varchar(10) NOT NULL);
IF IS_SRVROLEMEMBER('sysadmin') = 1 EXEC sys.sp_cdc_enable_db;
IF DATABASE_PRINCIPAL_ID('stream_reader') IS NULL
    CREATE USER [stream_reader] FOR LOGIN [stream_reader] WITH DEFAULT_SCHEMA = [dbo];
EXEC sys.sp_cdc_enable_table @source_schema = N'dbo', @source_name = N'Van', @role_name = N'cdc_stream', @supports_net_changes = 0;
IF IS_ROLEMEMBER('cdc_stream', 'stream_reader') = 0 ALTER ROLE cdc_stream ADD MEMBER stream_reader;
GRANT SELECT ON SCHEMA::[dbo] TO stream_reader;
GRANT SELECT, EXECUTE ON SCHEMA::cdc TO stream_reader;
GRANT VIEW DATABASE STATE TO stream_reader;
INSERT dbo.Van VALUES ('AB-123');
GO
EXECUTE AS LOGIN = 'stream_reader';
SELECT capture_instance FROM cdc.change_tables;
SELECT __$operation, Plate FROM cdc.fn_cdc_get_all_changes_dbo_Van(sys.fn_cdc_get_min_lsn('dbo_Van'), sys.fn_cdc_get_max_lsn(), N'all update old');
SELECT status_desc FROM sys.dm_server_services WHERE servicename LIKE N'SQL Server Agent%';
SELECT COUNT(*) FROM msdb.dbo.sysjobs;
SELECT COUNT(*) FROM sys.dm_cdc_errors;
SELECT HAS_PERMS_BY_NAME(NULL, NULL, 'VIEW SERVER STATE'), HAS_PERMS_BY_NAME(DB_NAME(), 'DATABASE', 'ALTER'), HAS_DBACCESS('model');
--= dbo_Van
--= 2 | AB-123
--= Running
--= 2
--= 0
--= 1 | 0 | 0
GO
DELETE dbo.Van;
--! 229
GO
REVERT;
EXEC sp_addsrvrolemember 'stream_reader', 'sysadmin';
EXECUTE AS LOGIN = 'stream_reader';
SELECT USER_NAME();
EXEC sys.sp_cdc_disable_db;
--= dbo
GO

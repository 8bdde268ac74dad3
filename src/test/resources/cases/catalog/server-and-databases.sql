-- The server describes itself as SQL Server 2022, and each database by its options.
CREATE DATABASE Shop;
GO
ALTER DATABASE Shop SET ALLOW_SNAPSHOT_ISOLATION ON;
ALTER DATABASE Shop SET COMPATIBILITY_LEVEL = 150;
ALTER DATABASE Shop SET RECOVERY SIMPLE;
GO
SELECT owner_sid, compatibility_level, snapshot_isolation_state_desc, user_access_desc, is_published FROM sys.databases WHERE name = 'Shop';
--= 0x01 | 150 | ON | MULTI_USER | 0
GO
SELECT dbid FROM master.dbo.sysdatabases WHERE name = 'tempdb';
--= 2
GO
SELECT DATABASEPROPERTYEX('Shop', 'Recovery'), DATABASEPROPERTYEX('Missing', 'Status'), SERVERPROPERTY('ProductMajorVersion'), SERVERPROPERTY('EngineEdition'), @@DBTS;
--= SIMPLE | NULL | 16 | 3 | 0x00000000000007D0
GO
IF (1 = FULLTEXTSERVICEPROPERTY('IsFullTextInstalled')) EXEC Shop.dbo.sp_fulltext_database @action = 'enable';
SELECT status, open_transaction_count FROM sys.dm_exec_sessions WHERE session_id = @@SPID;
--= running | 0
GO
SELECT * FROM sys.dm_os_wait_stats;
--! 40510
GO

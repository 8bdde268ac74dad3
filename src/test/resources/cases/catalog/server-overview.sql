-- sp_helpdb describes databases, and sysprocesses shows SQL Agent only while it runs.
CREATE DATABASE Shop;
GO
EXEC sp_helpdb 'Shop';
--= Shop | * | sa | 5 | * | * | 160
--= Shop | 1 | * | PRIMARY | 8192 KB | Unlimited | 65536 KB | data only
--= Shop_log | 2 | * | NULL | 8192 KB | 2147483648 KB | 65536 KB | log only
GO
EXEC sp_helpdb 'Missing';
--! 15010
GO
SELECT COUNT(*) FROM master.dbo.sysprocesses WHERE program_name = N'SQLAgent - Generic Refresher';
SELECT DB_NAME(dbid), status FROM sys.sysprocesses WHERE spid = @@SPID;
--= 1
--= master | runnable
GO
--lab agent stop
SELECT COUNT(*) FROM master.dbo.sysprocesses WHERE program_name LIKE N'SQLAgent%';
--= 0
GO

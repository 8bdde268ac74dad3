-- An option takes only its own values, tempdb's recovery model is fixed, and a new database starts with model's options.
ALTER DATABASE model SET ALLOW_SNAPSHOT_ISOLATION ON;
ALTER DATABASE model SET COMPATIBILITY_LEVEL = 150;
CREATE DATABASE Shop;
GO
ALTER DATABASE Shop SET COMPATIBILITY_LEVEL = 170;
--! 15048
GO
ALTER DATABASE Shop SET PAGE_VERIFY SOMETIMES;
--! any
GO
ALTER DATABASE Shop SET ALLOW_SNAPSHOT_ISOLATION MAYBE;
--! any
GO
ALTER DATABASE Shop SET NUMERIC_ROUNDABORT ON;
--! 40510
GO
SELECT compatibility_level, snapshot_isolation_state_desc, page_verify_option_desc FROM sys.databases WHERE name = 'Shop';
--= 150 | ON | CHECKSUM
GO
ALTER DATABASE tempdb SET RECOVERY FULL;
--! 5058
GO
-- SQL Server would copy the table into the new database.
CREATE TABLE model.dbo.Everywhere (Id int);
GO
CREATE DATABASE Other;
--! 40510

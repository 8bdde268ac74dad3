-- EXECUTE AS lasts until REVERT or the end of its scope; a user stays in its database, while a login may go where it has a user.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE dbo.Wage (Id int PRIMARY KEY, Name varchar(20) NULL, Amount int NULL);
INSERT dbo.Wage VALUES (1, 'Ann', 900);
CREATE USER Clerk WITHOUT LOGIN;
GO
CREATE DATABASE Depot;
CREATE LOGIN app WITH PASSWORD = 'Example#Only1';
CREATE USER AppUser FOR LOGIN app;
ALTER SERVER ROLE dbcreator ADD MEMBER app;
SELECT SUSER_SNAME(), USER_NAME(), IS_SRVROLEMEMBER('sysadmin'), IS_MEMBER('db_owner');
EXECUTE AS LOGIN = 'app';
--= sa | dbo | 1 | 1
GO
SELECT SYSTEM_USER, SUSER_NAME(), CURRENT_USER, SESSION_USER, USER, ORIGINAL_LOGIN(), IS_SRVROLEMEMBER('sysadmin'), IS_SRVROLEMEMBER('dbcreator');
--= app | app | AppUser | AppUser | AppUser | sa | 0 | 1
GO
USE Depot;
--! 916
GO
EXECUTE AS USER = 'dbo';
--! 15517
GO
CREATE DATABASE Mine;
GO
USE Mine;
SELECT USER_NAME();
--= dbo
GO
REVERT;
--! 15199
GO
USE Shop;
EXEC ('REVERT');
SELECT USER_NAME();
REVERT;
EXEC ('EXECUTE AS USER = ''Clerk''; SELECT USER_NAME();');
SELECT USER_NAME();
--= AppUser
--= Clerk
--= dbo
GO
EXECUTE AS USER = 'AppUser';
SELECT COUNT(*) FROM Mine.sys.tables;
--! 916
GO
REVERT;
USE Depot;
GO
EXECUTE AS LOGIN = 'app';
--! 916
GO
EXECUTE AS LOGIN = 'nobody';
--! 15406
GO

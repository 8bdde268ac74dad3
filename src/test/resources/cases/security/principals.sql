-- Logins, users and roles are created, changed and dropped like any definition, inside transactions.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE LOGIN app WITH PASSWORD = 'Example#Only1', DEFAULT_DATABASE = Shop, CHECK_POLICY = OFF;
CREATE USER app;
CREATE ROLE readers AUTHORIZATION dbo;
ALTER ROLE readers ADD MEMBER app;
EXEC sp_addrolemember 'db_datareader', 'readers';
ALTER LOGIN app DISABLE;
SELECT name, principal_id, type, type_desc, default_schema_name FROM sys.database_principals WHERE principal_id BETWEEN 5 AND 99;
SELECT is_disabled, default_database_name, is_policy_checked FROM sys.sql_logins WHERE name = 'app';
SELECT USER_NAME(role_principal_id), USER_NAME(member_principal_id) FROM sys.database_role_members ORDER BY 1;
SELECT IS_ROLEMEMBER('db_datareader', 'app'), IS_ROLEMEMBER('db_owner', 'app'), IS_ROLEMEMBER('nothing', 'app');
SELECT l.name FROM sys.sysusers AS u JOIN sys.syslogins AS l ON l.sid = u.sid WHERE u.issqluser = 1 ORDER BY u.uid;
--= app | 5 | S | SQL_USER | dbo
--= readers | 6 | R | DATABASE_ROLE | NULL
--= 1 | Shop | 0
--= db_datareader | readers
--= db_owner | dbo
--= readers | app
--= 1 | 0 | NULL
--= sa
--= app
GO
CREATE LOGIN APP WITH PASSWORD = 'Example#Only1';
--! 15025
GO
CREATE ROLE app;
--! 15023
GO
CREATE USER second FOR LOGIN app;
--! 15063
GO
CREATE USER nobody FOR LOGIN nobody;
--! 15007
GO
ALTER ROLE readers ADD MEMBER nobody;
--! 15151
GO
ALTER ROLE readers ADD MEMBER dbo;
--! 15405
GO
ALTER ROLE readers ADD MEMBER readers;
--! 15413
GO
DROP ROLE readers;
--! 15144
GO
DROP ROLE db_owner;
--! 15150
GO
CREATE SCHEMA own AUTHORIZATION app;
GO
DROP USER app;
--! 15138
GO
ALTER AUTHORIZATION ON DATABASE::Shop TO app;
--! 15110
GO
ALTER AUTHORIZATION ON SCHEMA::own TO dbo;
DROP USER app;
DROP USER IF EXISTS app;
ALTER ROLE readers WITH NAME = viewers;
DROP ROLE viewers;
EXEC sp_changedbowner 'app';
SELECT SUSER_SNAME(owner_sid) FROM sys.databases WHERE name = 'Shop';
--= app
GO
DROP LOGIN app;
--! 15174
GO
BEGIN TRAN;
CREATE LOGIN brief WITH PASSWORD = 'Example#Only1';
CREATE USER brief;
ROLLBACK;
SELECT SUSER_ID('brief'), DATABASE_PRINCIPAL_ID('brief'), USER_ID('dbo');
--= NULL | NULL | 1
GO
--lab crash
SELECT name FROM sys.server_principals WHERE type = 'S' ORDER BY principal_id;
--= sa
--= app
GO

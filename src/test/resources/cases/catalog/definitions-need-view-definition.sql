-- Defaults and checks have a definition too. A user without VIEW DEFINITION sees a module listed, but not its text.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int CONSTRAINT Pk PRIMARY KEY, Name varchar(20) CONSTRAINT Unnamed DEFAULT 'none');
CREATE USER Clerk WITHOUT LOGIN;
GO
CREATE VIEW dbo.Named AS SELECT Name FROM dbo.Item;
GO
SELECT OBJECT_DEFINITION(OBJECT_ID('Unnamed')), OBJECT_DEFINITION(OBJECT_ID('Pk'));
EXEC sp_helptext 'Unnamed';
--= ('none') | NULL
--= ('none')
GO
EXEC sp_helptext 'dbo.Item';
--! 15197
GO
EXEC sp_helptext 'sys.sp_cdc_enable_db';
--! 40510
GO
GRANT SELECT ON dbo.Named TO Clerk;
EXECUTE AS USER = 'Clerk';
SELECT OBJECT_NAME(object_id), definition FROM sys.sql_modules;
SELECT TABLE_NAME, VIEW_DEFINITION FROM INFORMATION_SCHEMA.VIEWS;
--= Named | NULL
--= Named | NULL

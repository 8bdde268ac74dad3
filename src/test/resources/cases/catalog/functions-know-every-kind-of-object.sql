-- The metadata functions answer for views and for the server's own objects, as they do for tables.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20));
GO
CREATE VIEW dbo.Named (Number, Name) AS SELECT Id, Name FROM dbo.Item;
GO
SELECT COL_LENGTH('Named', 'Name'), COL_NAME(OBJECT_ID('Named'), 1), COLUMNPROPERTY(OBJECT_ID('Named'), 'Name', 'ColumnId'), COL_LENGTH('Named', 'Id');
--= 20 | Number | 2 | NULL
GO
SELECT COL_LENGTH('sys.databases', 'is_cdc_enabled'), OBJECTPROPERTY(OBJECT_ID('sys.tables'), 'IsView'),
    OBJECT_SCHEMA_NAME(OBJECT_ID('sp_cdc_enable_db')), OBJECT_ID('sp_of_mine'), OBJECT_ID('tables'), DB_NAME(0);
--= 1 | 1 | sys | NULL | NULL | Shop
GO
EXEC sp_help 'Named';
--= Named | dbo | view | *
--= Number | int | no | 4 | 10 | 0 | no | NULL
--= Name | varchar | no | 20 | * | * | yes | SQL_Latin1_General_CP1_CI_AS
GO
USE master;
SELECT COL_LENGTH('Shop.dbo.Named', 'Number');
--= 4
GO
-- An object names its owner only once it has one apart from its schema's.
USE Shop;
CREATE USER Clerk WITHOUT LOGIN;
ALTER AUTHORIZATION ON dbo.Named TO Clerk;
SELECT name, USER_NAME(principal_id) FROM sys.objects WHERE type IN ('U', 'V') ORDER BY name;
SELECT USER_NAME(principal_id) FROM sys.views;
--= Item | NULL
--= Named | Clerk
--= Clerk

-- sp_rename refuses an empty name and an unknown kind, and seeks a column's table in the user's own schema.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE SCHEMA Sales;
GO
CREATE TABLE dbo.Item (Id int);
CREATE TABLE Sales.Item (Id int);
CREATE USER Clerk WITHOUT LOGIN WITH DEFAULT_SCHEMA = Sales;
ALTER ROLE db_owner ADD MEMBER Clerk;
GO
EXEC sp_rename 'Item', '';
--! 15004
GO
EXEC sp_rename 'Item', 'Thing', 'TABLE';
--! 15249
GO
EXEC sp_rename 'Shop', 'Store', 'DATABASE';
--! 40510
GO
EXECUTE AS USER = 'Clerk';
EXEC sp_rename 'Item.Id', 'Number', 'COLUMN';
SELECT COL_NAME(OBJECT_ID('dbo.Item'), 1), COL_NAME(OBJECT_ID('Sales.Item'), 1);
--= Id | Number

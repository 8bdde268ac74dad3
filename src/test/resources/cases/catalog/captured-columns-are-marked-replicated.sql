-- A captured column is marked as replicated, which is what error 4928 says of it.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20), Note varchar(20));
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @captured_column_list = 'Id, Name';
GO
SELECT name FROM sys.columns WHERE object_id = OBJECT_ID('Item') AND is_replicated = 1;
--= Id
--= Name
GO
EXEC sys.sp_cdc_disable_db;
SELECT name FROM sys.columns WHERE is_replicated = 1;
--= (none)

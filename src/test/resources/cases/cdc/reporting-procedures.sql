-- The reports list instances and captured columns, a dropped column included.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC sys.sp_cdc_help_change_data_capture;
--= dbo | Item | dbo_Item | * | * | * | NULL | 1 | NULL | NULL | * | NULL | * | [Id] | [Id], [Name], [Qty]
GO
ALTER TABLE dbo.Item DROP COLUMN Qty;
GO
EXEC sys.sp_cdc_get_captured_columns 'dbo_Item';
--= dbo | Item | dbo_Item | Id | 1 | 1 | int | NULL | 10 | 10 | 0 | NULL
--= dbo | Item | dbo_Item | Name | 2 | 2 | varchar | 20 | NULL | NULL | NULL | NULL
--= dbo | Item | dbo_Item | Qty | 3 | 3 | int | NULL | 10 | 10 | 0 | NULL
GO
EXEC sys.sp_cdc_help_change_data_capture @source_name = 'Item';
--! 22972
GO
EXEC sys.sp_cdc_get_captured_columns 'dbo.Item';
--! 22981
GO
SELECT is_ms_shipped, COUNT(*) FROM sys.objects WHERE name LIKE 'fn[_]cdc%' GROUP BY is_ms_shipped ORDER BY is_ms_shipped;
--= 0 | 2
--= 1 | 4
GO

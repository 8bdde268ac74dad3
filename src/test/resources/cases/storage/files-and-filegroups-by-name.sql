-- Files and filegroups are found by id and by name; what is not there is NULL to a function and an error to a procedure.
CREATE DATABASE Shop;
GO
ALTER DATABASE Shop ADD FILEGROUP Changes;
ALTER DATABASE Shop ADD FILE (NAME = ShopChanges, FILENAME = '/data/changes.ndf', SIZE = 16MB, FILEGROWTH = 10%) TO FILEGROUP Changes;
USE Shop;
SELECT FILEGROUP_ID('changes'), FILEGROUP_NAME(1), FILEGROUP_NAME(0), FILEGROUP_ID('none');
SELECT FILE_ID('Shop_log'), FILE_IDEX('ShopChanges'), FILE_NAME(1), FILE_NAME(9);
SELECT name, data_space_id, type, is_default FROM sys.data_spaces;
--= 2 | PRIMARY | NULL | NULL
--= 2 | 3 | Shop | NULL
--= PRIMARY | 1 | FG | 1
--= Changes | 2 | FG | 0
GO
EXEC sp_helpfilegroup;
EXEC sp_helpfilegroup 'Changes';
--= PRIMARY | 1 | 1
--= Changes | 2 | 1
--= Changes | 2 | 1
--= ShopChanges | 3 | /data/changes.ndf | 16384 KB | Unlimited | 10%
GO
EXEC sp_helpfilegroup 'none';
--! 15325
GO
CREATE TABLE dbo.Item (Id int PRIMARY KEY);
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @filegroup_name = 'Changes';
SELECT OBJECT_NAME(object_id), FILEGROUP_NAME(data_space_id) FROM sys.indexes
WHERE index_id = 1 AND OBJECT_NAME(object_id) LIKE '%Item%' ORDER BY 1;
--= dbo_Item_CT | Changes
--= Item | PRIMARY
GO

-- sys.columns lists the columns of views and table-valued functions too; INFORMATION_SCHEMA.COLUMNS those of views.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20));
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
CREATE VIEW dbo.Named (Number, Name) AS SELECT Id, Name FROM dbo.Item;
GO
CREATE VIEW dbo.AllColumns AS SELECT name FROM sys.columns;
GO
CREATE FUNCTION dbo.One (@id int) RETURNS TABLE AS RETURN SELECT Name FROM dbo.Item WHERE Id = @id;
GO
SELECT OBJECT_NAME(object_id), column_id, name, TYPE_NAME(user_type_id), max_length, is_nullable FROM sys.columns
WHERE object_id IN (OBJECT_ID('Named'), OBJECT_ID('One')) ORDER BY 1, 2;
--= Named | 1 | Number | int | 4 | 0
--= Named | 2 | Name | varchar | 20 | 1
--= One | 1 | Name | varchar | 20 | 1
GO
SELECT TABLE_NAME, COLUMN_NAME, ORDINAL_POSITION FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_NAME IN ('Named', 'One');
--= Named | Number | 1
--= Named | Name | 2
GO
SELECT name FROM sys.columns WHERE object_id = OBJECT_ID('cdc.fn_cdc_get_net_changes_dbo_Item') ORDER BY column_id;
--= __$start_lsn
--= __$operation
--= __$update_mask
--= Id
--= Name
GO
SELECT TABLE_SCHEMA, TABLE_NAME, CHECK_OPTION FROM INFORMATION_SCHEMA.VIEWS WHERE VIEW_DEFINITION LIKE '%dbo.Item%';
SELECT ROUTINE_NAME, ROUTINE_TYPE FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_SCHEMA = 'dbo';
--= dbo | Named | NONE
--= One | FUNCTION
GO

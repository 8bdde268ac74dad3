-- An enable or a disable that is rolled back leaves no trace, and loses no change.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
GO
BEGIN TRAN;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
ROLLBACK;
SELECT is_tracked_by_cdc, OBJECT_ID('cdc.dbo_Item_CT'), (SELECT COUNT(*) FROM msdb.dbo.sysjobs) FROM sys.tables WHERE name = 'Item';
--= 0 | NULL | 0
GO
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
INSERT dbo.Item VALUES (1, 'pen', 1);
BEGIN TRAN;
EXEC sys.sp_cdc_disable_table 'dbo', 'Item', 'dbo_Item';
GO
ROLLBACK;
GO
INSERT dbo.Item VALUES (2, 'ink', 1);
BEGIN TRAN;
EXEC sys.sp_cdc_disable_db;
GO
ROLLBACK;
GO
--lab wait 2m
SELECT Id FROM cdc.dbo_Item_CT;
--= 1
--= 2
GO

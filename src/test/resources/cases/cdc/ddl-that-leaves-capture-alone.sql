-- Renaming the table, changing nullability and adding a dropped name again change no change table.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
ALTER TABLE dbo.Item ALTER COLUMN Name varchar(20) NOT NULL;
ALTER TABLE dbo.Item DROP COLUMN Qty;
ALTER TABLE dbo.Item ADD Qty int NULL;
EXEC sp_rename 'dbo.Item', 'Article';
GO
INSERT dbo.Article VALUES (1, 'pen', 5);
GO
SELECT Id, Name, Qty FROM cdc.dbo_Item_CT;
EXEC sys.sp_cdc_get_ddl_history 'dbo_Item';
--= 1 | pen | NULL
--= dbo | Article | dbo_Item | 0 | ALTER TABLE dbo.Item ALTER COLUMN Name varchar(20) NOT NULL | * | *
--= dbo | Article | dbo_Item | 0 | ALTER TABLE dbo.Item DROP COLUMN Qty | * | *
--= dbo | Article | dbo_Item | 0 | ALTER TABLE dbo.Item ADD Qty int NULL | * | *
GO
ALTER TABLE dbo.Article ALTER COLUMN Id bigint NOT NULL;
--! any
GO

-- Old change rows that do not fit a narrowed column stop the scan until the instance is replaced.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
INSERT dbo.Item VALUES (1, 'fountain pen', 1);
UPDATE dbo.Item SET Name = 'pen';
GO
ALTER TABLE dbo.Item ALTER COLUMN Name varchar(3) NULL;
INSERT dbo.Item VALUES (2, 'ink', 1);
GO
SELECT DISTINCT error_number FROM sys.dm_cdc_errors;
SELECT COUNT(*) FROM cdc.dbo_Item_CT WHERE Id = 2;
--= 2628
--= 0
GO
EXEC sys.sp_cdc_disable_table 'dbo', 'Item', 'all';
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
INSERT dbo.Item VALUES (3, 'nib', 1);
GO
SELECT Id FROM cdc.dbo_Item_CT;
--= 3
GO

-- Changing the column that identifies a row nets to a delete of the old key and an insert of the new.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Code char(1) NOT NULL);
CREATE UNIQUE INDEX ByCode ON dbo.Item (Code);
INSERT dbo.Item VALUES (1, 'a');
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @index_name = 'ByCode';
GO
UPDATE dbo.Item SET Code = 'b';
GO
SELECT __$operation, Code FROM cdc.fn_cdc_get_net_changes_dbo_Item(sys.fn_cdc_get_min_lsn('dbo_Item'), sys.fn_cdc_get_max_lsn(), 'all');
--= 1 | a
--= 2 | b
GO
DROP INDEX ByCode ON dbo.Item;
--! 22983
GO

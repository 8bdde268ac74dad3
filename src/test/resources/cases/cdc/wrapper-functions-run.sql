-- A generated wrapper reads changes by time, names operations in letters and flags updated columns.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
CREATE TABLE #Wrapper (Name nvarchar(145), Script nvarchar(max));
INSERT #Wrapper EXEC sys.sp_cdc_generate_wrapper_function 'dbo_Item', @update_flag_list = 'Qty';
DECLARE @script nvarchar(max) = (SELECT Script FROM #Wrapper WHERE Name = 'fn_all_changes_dbo_Item');
EXEC (@script);
SET @script = (SELECT Script FROM #Wrapper WHERE Name = 'fn_net_changes_dbo_Item');
EXEC (@script);
INSERT dbo.Item VALUES (1, 5);
UPDATE dbo.Item SET Qty = 6;
GO
SELECT Id, Qty, __CDC_OPERATION, Qty_uflag FROM dbo.fn_all_changes_dbo_Item(NULL, NULL, 'all update old');
--= 1 | 5 | I | NULL
--= 1 | 5 | UO | NULL
--= 1 | 6 | UN | 1
GO
DECLARE @inserted datetime = (SELECT sys.fn_cdc_map_lsn_to_time(MIN(__$start_lsn)) FROM cdc.dbo_Item_CT);
SELECT * FROM dbo.fn_net_changes_dbo_Item(@inserted, NULL, 'all with mask');
--= 1 | 6 | UN | 1
GO
SELECT * FROM dbo.fn_all_changes_dbo_Item('2001-01-01', NULL, 'all');
--! 313
GO

-- sp_cdc_enable_table refuses a bad list or a reserved name, and ignores a pointless switch.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
CREATE TABLE dbo.Odd (__$operation int);
GO
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @captured_column_list = 'Id, [Name';
--! 22965
GO
EXEC sys.sp_cdc_enable_table 'dbo', 'Odd', @role_name = NULL;
--! 22975
GO
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @enable_extended_ddl_handling = 1;
--! 22874
GO
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @allow_partition_switch = 0, @captured_column_list = 'Qty, Id';
SELECT partition_switch FROM cdc.change_tables;
--= 1
--~ must be 1 for tables that are not partitioned
GO
INSERT dbo.Item VALUES (1, 'pen', 1);
UPDATE dbo.Item SET Name = 'ink';
UPDATE dbo.Item SET Qty = 2;
GO
SELECT __$operation, __$update_mask FROM cdc.dbo_Item_CT;
--= 2 | 0x03
--= 3 | 0x02
--= 4 | 0x02
GO

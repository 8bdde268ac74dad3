-- A cascade is captured under one commit, parent first; a rowversion makes every update a change.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Box (Id int PRIMARY KEY, Label varchar(9), Version rowversion);
CREATE TABLE dbo.Item (Id int PRIMARY KEY, BoxId int REFERENCES dbo.Box (Id) ON DELETE CASCADE);
INSERT dbo.Box (Id, Label) VALUES (1, 'red');
INSERT dbo.Item VALUES (7, 1), (8, 1);
EXEC sys.sp_cdc_enable_table 'dbo', 'Box', @role_name = NULL;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
UPDATE dbo.Box SET Label = Label;
DELETE dbo.Box;
GO
SELECT __$operation, __$update_mask, __$command_id, sys.fn_cdc_has_column_changed('dbo_Box', 'Label', __$update_mask) FROM cdc.dbo_Box_CT;
SELECT Id, __$command_id FROM cdc.dbo_Item_CT WHERE __$start_lsn = (SELECT MAX(__$start_lsn) FROM cdc.dbo_Box_CT);
--= 3 | 0x04 | 1 | 0
--= 4 | 0x04 | 1 | 0
--= 1 | 0x07 | 1 | 1
--= 7 | 2
--= 8 | 3
GO

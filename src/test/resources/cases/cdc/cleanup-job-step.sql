-- The cleanup job's procedure works by hand while SQL Agent is stopped.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC sys.sp_cdc_change_job N'cleanup', @retention = 1;
INSERT dbo.Item VALUES (1, 'pen', 1);
INSERT dbo.Item VALUES (2, 'ink', 1);
GO
--lab wait 2m
INSERT dbo.Item VALUES (3, 'nib', 1);
GO
--lab agent stop
EXEC sys.sp_MScdc_cleanup_job;
SELECT Id FROM cdc.dbo_Item_CT;
--= 2
--= 3
GO

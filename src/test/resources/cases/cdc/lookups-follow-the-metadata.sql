-- A function called again in one batch sees what capture has done meanwhile.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC sys.sp_cdc_stop_job;
GO
DECLARE @i int = 1;
WHILE @i <= 2
BEGIN
    INSERT dbo.Item (Id) VALUES (@i);
    EXEC sys.sp_cdc_scan;
    SELECT Id FROM cdc.dbo_Item_CT WHERE __$start_lsn = sys.fn_cdc_get_max_lsn();
    SET @i += 1;
END;
--= 1
--= 2
GO

-- The update mask and cdc.captured_columns together name the columns that a change touched.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20), Price int);
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
INSERT dbo.Item VALUES (1, 'pen', 2);
UPDATE dbo.Item SET Price = 3;
GO
SELECT change.__$operation, STUFF((
    SELECT ',' + captured.column_name FROM cdc.captured_columns captured
    WHERE sys.fn_cdc_is_bit_set(captured.column_ordinal, change.__$update_mask) = 1
    ORDER BY captured.column_ordinal FOR XML PATH('')), 1, 1, '')
FROM cdc.dbo_Item_CT change;
--= 2 | Id,Name,Price
--= 3 | Price
--= 4 | Price
GO

-- A captured large column takes at most max text repl size bytes; an uncaptured one has no such limit.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Manual varchar(max) NULL, Draft varchar(max) NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL, @captured_column_list = 'Id, Manual';
INSERT dbo.Item VALUES (1, REPLICATE(CAST('x' AS varchar(max)), 65536), REPLICATE(CAST('x' AS varchar(max)), 70000));
GO
UPDATE dbo.Item SET Manual = Manual + 'x';
--! 7139
--~ (65537)
GO
INSERT dbo.Item SELECT 2, Draft, NULL FROM dbo.Item;
--! 7139
GO
EXEC sp_configure 'max text repl size', -1;
RECONFIGURE;
UPDATE dbo.Item SET Manual = Draft;
GO
SELECT LEN(Manual) FROM cdc.dbo_Item_CT WHERE __$operation = 4;
--= 70000
GO

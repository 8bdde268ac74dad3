-- sp_cdc_generate_wrapper_function returns a script for each query function, and checks its lists.
CREATE DATABASE Shop;
GO
USE Shop;
EXEC sys.sp_cdc_enable_db;
CREATE TABLE dbo.Item (Id int PRIMARY KEY, Name varchar(20) NULL, Qty int NULL);
EXEC sys.sp_cdc_enable_table 'dbo', 'Item', @role_name = NULL;
GO
EXEC sys.sp_cdc_generate_wrapper_function;
SELECT OBJECT_ID('dbo.fn_all_changes_dbo_Item');
--= fn_all_changes_dbo_Item | *
--= fn_net_changes_dbo_Item | *
--= NULL
GO
EXEC sys.sp_cdc_generate_wrapper_function 'other';
--! 22920
GO
EXEC sys.sp_cdc_generate_wrapper_function @column_list = 'Id';
--! 22921
GO
EXEC sys.sp_cdc_generate_wrapper_function 'dbo_Item', @column_list = 'Price';
--! 22918
GO
EXEC sys.sp_cdc_generate_wrapper_function 'dbo_Item', @update_flag_list = 'Price';
--! 22919
GO

-- RAISERROR takes only constants and variables, EXEC joins only strings and variables, and PRINT takes no subquery.
CREATE DATABASE Shop;
GO
USE Shop;
GO
RAISERROR ('a' + 'b', 16, 1);
--! 102
GO
RAISERROR ('%s', 16, 1, DB_NAME());
--! 102
GO
EXEC ('SELECT 1 AS ' + QUOTENAME('a'));
--! 102
GO
PRINT (SELECT 1);
--! 1046
GO
DECLARE @n varchar(9) = '7'; EXEC ('SELECT ' + @n + N'0');
--= 70

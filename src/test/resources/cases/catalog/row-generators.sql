-- Even an empty database has thousands of rows in the views that scripts cross join to make rows.
CREATE DATABASE Shop;
GO
USE Shop;
SELECT COUNT(*) FROM sys.all_columns;
--= >2000
SELECT COUNT(DISTINCT object_id) FROM sys.all_objects;
--= >2000
SELECT COUNT(*), MIN(number), MAX(number) FROM master..spt_values WHERE type = 'P';
--= 2048 | 0 | 2047
SELECT COUNT(*), MAX(n) FROM (
    SELECT TOP (20000) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n
    FROM sys.all_columns a CROSS JOIN sys.all_columns b CROSS JOIN sys.all_objects c) AS numbers;
--= 20000 | 20000
SELECT c.name FROM sys.all_objects o JOIN sys.all_columns c ON c.object_id = o.object_id
WHERE o.name = 'databases' AND c.column_id = 1;
--= name
GO

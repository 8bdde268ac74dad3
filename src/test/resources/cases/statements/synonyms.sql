-- A synonym stands for its base object in queries, changes and calls, but not in definitions.
CREATE DATABASE Shop;
GO
USE Shop; CREATE TABLE dbo.Orders (Id int PRIMARY KEY, Total int);
GO
CREATE PROCEDURE dbo.Tally AS SELECT SUM(Total) FROM dbo.Orders;
GO
USE master; CREATE SYNONYM dbo.Sales FOR Shop.dbo.Orders; CREATE SYNONYM Summary FOR Shop..Tally;
GO
INSERT Sales VALUES (1, 5), (2, 6);
UPDATE Sales SET Total += 1 WHERE Sales.Id = 1;
DELETE s FROM dbo.Sales s WHERE s.Id = 2;
SELECT Sales.Id, Total FROM dbo.Sales;
EXEC Summary;
SELECT type, base_object_name FROM sys.synonyms WHERE object_id = OBJECT_ID('Sales', 'SN');
--= 1 | 6
--= 6
--= SN | [Shop].[dbo].[Orders]
GO
DROP TABLE Sales;
--! 3705
GO
TRUNCATE TABLE Sales;
--! any
GO
DROP SYNONYM Sales; SELECT COUNT(*) FROM Shop.dbo.Orders;
--= 1

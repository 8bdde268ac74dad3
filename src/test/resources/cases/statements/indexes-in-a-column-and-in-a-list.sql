-- A column's definition may hold an index, and one DROP INDEX may name several.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE T (A int INDEX IX_A, B int INDEX IX_B CLUSTERED); SELECT name, type_desc FROM sys.indexes WHERE object_id = OBJECT_ID('T') ORDER BY name;
--= IX_A | NONCLUSTERED
--= IX_B | CLUSTERED
GO
DROP INDEX IX_A ON T, IX_B ON T; SELECT type_desc FROM sys.indexes WHERE object_id = OBJECT_ID('T');
--= HEAP

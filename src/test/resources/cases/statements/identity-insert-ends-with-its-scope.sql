-- IDENTITY_INSERT reaches into a dynamic batch, but does not outlive one that sets it.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE T (Id int IDENTITY, N int);
GO
EXEC ('SET IDENTITY_INSERT T ON;'); INSERT T (N) VALUES (1);
GO
SET IDENTITY_INSERT T ON; EXEC ('INSERT T (Id, N) VALUES (7, 2);'); SELECT Id FROM T ORDER BY Id;
--= 1
--= 7

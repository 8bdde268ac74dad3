-- Inside a view, procedure, function or trigger, objects of the same owner are not checked; dynamic SQL breaks the chain.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE dbo.Wage (Id int PRIMARY KEY, Name varchar(20) NULL, Amount int NULL);
INSERT dbo.Wage VALUES (1, 'Ann', 900);
CREATE USER Clerk WITHOUT LOGIN;
GO
CREATE TABLE dbo.Audit (Who sysname DEFAULT USER_NAME());
GO
CREATE VIEW dbo.Names AS SELECT Id, Name FROM dbo.Wage;
GO
CREATE FUNCTION dbo.Total() RETURNS int AS BEGIN RETURN (SELECT SUM(Amount) FROM dbo.Wage); END;
GO
CREATE PROCEDURE dbo.Report AS SELECT dbo.Total();
GO
CREATE PROCEDURE dbo.Dynamic AS EXEC ('SELECT USER_NAME(), Amount FROM dbo.Wage');
GO
CREATE TRIGGER dbo.Audited ON dbo.Wage AFTER UPDATE AS INSERT dbo.Audit DEFAULT VALUES;
GO
GRANT SELECT, UPDATE ON dbo.Names TO Clerk;
GRANT EXECUTE ON dbo.Report TO Clerk;
GRANT EXEC ON dbo.Dynamic TO Clerk;
EXECUTE AS USER = 'Clerk';
UPDATE dbo.Names SET Name = 'Bea' WHERE Id = 1;
SELECT Name FROM dbo.Names;
EXEC dbo.Report;
--= Bea
--= 900
GO
SELECT dbo.Total();
--! 229
GO
DELETE dbo.Names;
--! 229
--~ 'Names'
GO
EXEC dbo.Dynamic;
--! 229
GO
REVERT;
SELECT Who FROM dbo.Audit;
--= Clerk
GO
ALTER PROCEDURE dbo.Dynamic WITH EXECUTE AS OWNER AS EXEC ('SELECT USER_NAME(), Amount FROM dbo.Wage');
GO
EXECUTE AS USER = 'Clerk';
EXEC dbo.Dynamic;
SELECT USER_NAME();
REVERT;
--= dbo | 900
--= Clerk
GO
CREATE USER Keeper WITHOUT LOGIN;
ALTER AUTHORIZATION ON dbo.Wage TO Keeper;
EXECUTE AS USER = 'Clerk';
SELECT Name FROM dbo.Names;
--! 229
--~ 'Wage'
GO

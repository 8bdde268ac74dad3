-- A module WITH EXECUTE AS runs as its creator or a named user, who then cannot be dropped.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE USER Clerk WITHOUT LOGIN;
GO
CREATE PROCEDURE dbo.AsClerk WITH EXECUTE AS 'Clerk' AS SELECT USER_NAME(), IS_SRVROLEMEMBER('sysadmin');
GO
CREATE FUNCTION dbo.AsCreator() RETURNS sysname WITH EXECUTE AS SELF AS BEGIN RETURN USER_NAME(); END;
GO
CREATE PROCEDURE dbo.AsNobody WITH EXECUTE AS 'Nobody' AS SELECT 1;
--! 15151
GO
GRANT EXECUTE TO Clerk;
EXEC dbo.AsClerk;
EXECUTE AS USER = 'Clerk';
SELECT dbo.AsCreator(), USER_NAME();
REVERT;
--= Clerk | 0
--= dbo | Clerk
GO
DROP USER Clerk;
--! 15136
GO

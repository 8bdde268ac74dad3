-- WITH GRANT OPTION lets a user pass a permission on, and CASCADE takes back what was passed on.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE dbo.Wage (Id int PRIMARY KEY, Name varchar(20) NULL, Amount int NULL);
INSERT dbo.Wage VALUES (1, 'Ann', 900);
CREATE USER Clerk WITHOUT LOGIN;
GO
CREATE USER Temp WITHOUT LOGIN;
GRANT SELECT ON dbo.Wage TO Clerk WITH GRANT OPTION;
EXECUTE AS USER = 'Clerk';
GRANT SELECT ON dbo.Wage TO Temp;
REVERT;
SELECT USER_NAME(grantee_principal_id), USER_NAME(grantor_principal_id), state FROM sys.database_permissions WHERE class = 1 ORDER BY 1;
--= Clerk | dbo | W
--= Temp | Clerk | G
GO
REVOKE SELECT ON dbo.Wage FROM Clerk;
--! 4611
GO
REVOKE GRANT OPTION FOR SELECT ON dbo.Wage FROM Clerk CASCADE;
SELECT USER_NAME(grantee_principal_id), state FROM sys.database_permissions WHERE class = 1;
--= Clerk | G
GO

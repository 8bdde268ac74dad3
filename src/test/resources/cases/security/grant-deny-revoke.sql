-- A permission comes from the object, its schema or the database, to a user or its roles; DENY beats GRANT.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE dbo.Wage (Id int PRIMARY KEY, Name varchar(20) NULL, Amount int NULL);
INSERT dbo.Wage VALUES (1, 'Ann', 900);
CREATE USER Clerk WITHOUT LOGIN;
GO
EXECUTE AS USER = 'Clerk';
SELECT Id FROM dbo.Wage;
SELECT 'the batch goes on';
REVERT;
--! 229
--~ The SELECT permission was denied on the object 'Wage', database 'Shop', schema 'dbo'.
--= the batch goes on
GO
GRANT SELECT (Id, Name) ON dbo.Wage TO Clerk;
GRANT UPDATE ON OBJECT::dbo.Wage (Name) TO Clerk;
EXECUTE AS USER = 'Clerk';
UPDATE dbo.Wage SET Name = 'Bea' WHERE Id = 1;
SELECT Id, Name, HAS_PERMS_BY_NAME('dbo.Wage', 'OBJECT', 'SELECT', 'Amount', 'COLUMN') FROM dbo.Wage;
--= 1 | Bea | 0
GO
SELECT Id FROM dbo.Wage WHERE Amount > 0;
--! 230
GO
UPDATE dbo.Wage SET Amount = 1;
--! 230
GO
DELETE dbo.Wage;
--! 229
GO
GRANT SELECT ON dbo.Wage TO public;
--! 4613
GO
REVERT;
REVOKE SELECT, UPDATE ON dbo.Wage FROM Clerk;
GRANT INSERT, DELETE ON SCHEMA :: dbo TO Clerk;
EXECUTE AS USER = 'Clerk';
DELETE dbo.Wage;
INSERT dbo.Wage VALUES (2, 'Cy', 5);
GO
DELETE dbo.Wage WHERE Id = 2;
--! 229
--~ The SELECT permission
GO
DELETE dbo.Wage OUTPUT deleted.Amount;
--! 229
GO
REVERT;
ALTER ROLE db_datareader ADD MEMBER Clerk;
EXECUTE AS USER = 'Clerk';
SELECT Amount FROM dbo.Wage;
REVERT;
DENY SELECT ON dbo.Wage TO public;
SELECT Amount FROM dbo.Wage;
SELECT class_desc, permission_name, state_desc FROM sys.database_permissions WHERE class > 0 ORDER BY 1, 2;
--= 5
--= 5
--= OBJECT_OR_COLUMN | SELECT | DENY
--= SCHEMA | DELETE | GRANT
--= SCHEMA | INSERT | GRANT
GO
ALTER ROLE db_owner ADD MEMBER Clerk;
EXECUTE AS USER = 'Clerk';
SELECT Amount FROM dbo.Wage;
REVERT;
--! 229
GO
GRANT SELECT ON dbo.Nothing TO Clerk;
--! 15151
GO
GRANT EXECUTE ON dbo.Wage TO Clerk;
--! 4606
GO
GRANT SELECT ON dbo.Wage TO db_datareader;
--! 4617
GO
GRANT VIEW SERVER STATE TO Clerk;
--! 4621
GO
GRANT SELECT ON dbo.Wage TO dbo;
--~ Cannot grant, deny, or revoke permissions to sa, dbo
GO

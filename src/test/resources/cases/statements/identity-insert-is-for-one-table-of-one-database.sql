-- IDENTITY_INSERT on a table leaves other databases' tables alone, even one with the same object id.
CREATE DATABASE One; CREATE DATABASE Two;
GO
CREATE TABLE One.dbo.T (Id int IDENTITY, N int); CREATE TABLE Two.dbo.T (Id int IDENTITY, N int);
GO
SET IDENTITY_INSERT One.dbo.T ON;
INSERT Two.dbo.T (N) VALUES (5);
SELECT Id, N FROM Two.dbo.T;
--= 1 | 5

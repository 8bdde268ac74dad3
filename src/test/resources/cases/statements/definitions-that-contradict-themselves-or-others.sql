-- A table has one primary key, an index names a column once, and a schema that holds a type stays.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE T (A int PRIMARY KEY, B int PRIMARY KEY);
--! 8110
GO
CREATE TABLE T (A int); CREATE INDEX IX ON T (A) INCLUDE (A);
--! 1909
GO
CREATE SCHEMA Kinds;
GO
CREATE TYPE Kinds.Amount FROM int; DROP SCHEMA Kinds;
--! 3729
GO
CREATE VIEW V WITH SCHEMABINDING AS SELECT A FROM dbo.T;
GO
CREATE UNIQUE CLUSTERED INDEX IX ON V (A);
--! 40510

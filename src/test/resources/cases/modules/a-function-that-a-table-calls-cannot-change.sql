-- A function in a check, default or formula can be neither dropped nor altered.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE FUNCTION dbo.Same (@n int) RETURNS int AS BEGIN RETURN @n; END
GO
CREATE TABLE T (A int CONSTRAINT CK_T CHECK ([dbo].[Same](A) > 0)); DROP FUNCTION dbo.Same;
--! 3729
--~ CK_T
GO
DROP TABLE T; CREATE TABLE T (A int, B AS dbo.Same(A));
GO
ALTER FUNCTION dbo.Same (@n int) RETURNS int AS BEGIN RETURN 0; END
--! 3729
GO
DROP TABLE T; DROP FUNCTION dbo.Same;

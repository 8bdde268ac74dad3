-- A procedure has its own variables, settings and temporary tables, and gives back OUTPUT values and a status.
CREATE PROC p @a int, @b int = 5, @sum int = NULL OUTPUT AS
SET NOCOUNT ON; CREATE TABLE #t (Inner1 int); DECLARE @v TABLE (x int); INSERT @v VALUES (1);
SELECT @sum = @a + @b + COUNT(*) FROM @v; RETURN @@NESTLEVEL + 6;
GO
CREATE TABLE #t (Outer1 int); DECLARE @s int, @rc int, @i int = 0;
WHILE @i < 2 BEGIN EXEC @rc = p 1, @sum = @s OUTPUT; SELECT @s, @rc, COUNT(Outer1) FROM #t; SET @i += 1; END
--= 7 | 7 | 0
--= 7 | 7 | 0
GO
EXEC p;
--! 201
GO
DECLARE @x int; EXEC p @x OUTPUT;
--! 8162
GO
ALTER PROC p AS
SELECT 1 / 0;
GO
BEGIN TRY EXEC p; END TRY BEGIN CATCH SELECT ERROR_PROCEDURE(), ERROR_LINE(); END CATCH
--= p | 2
GO
ALTER PROC p AS BEGIN TRAN;
GO
EXEC p; ROLLBACK;
--! 266
GO
EXEC sp_helptext 'p';
--= ALTER PROC p AS BEGIN TRAN;
GO
DECLARE @n int; EXEC sp_executesql N'SET @o = @i * 2', N'@i int, @o int OUTPUT', 4, @o = @n OUTPUT; SELECT @n;
--= 8
GO
EXEC sp_executesql 'SELECT 1';
--! 214
GO
EXEC ('CREATE TABLE #gone (a int)'); SELECT * FROM #gone;
--! 208
GO

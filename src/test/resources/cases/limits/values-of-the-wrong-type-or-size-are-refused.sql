-- A value that cannot be computed, or that does not fit where it goes, gets SQL Server's error.
SELECT VARP(x) FROM (VALUES (1e308), (-1e308)) v (x);
--! 8115
GO
DECLARE @id uniqueidentifier;
DECLARE c CURSOR FOR SELECT 1; OPEN c; FETCH c INTO @id;
--! any
GO
EXEC ('CREATE FUNCTION dbo.Id () RETURNS uniqueidentifier AS BEGIN RETURN 1 END');
EXEC ('SELECT dbo.Id()');
--! 206
GO
SELECT JSON_VALUE('{}', '$' + REPLICATE(CAST('.a' AS varchar(max)), 100000));
--= NULL
GO
SELECT PATINDEX('%b%d', 'abcbd'), PATINDEX('%%[c-d]%', 'abcbd'), PATINDEX('a%', 'ab'), PATINDEX('%', 'ab'), PATINDEX('%b', 'abab');
--= 2 | 3 | 1 | 1 | 4
GO
SELECT /* a /* nested */ comment */ 1 AS Größe, N'日本語' AS 名前; /*/ not closed by its own slash */
--= 1 | 日本語

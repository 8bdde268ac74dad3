-- What a batch keeps, what it checks beforehand, and how transactions nest.
CREATE DATABASE D;
GO
USE D;
CREATE TABLE T (Id int PRIMARY KEY) CREATE TABLE #Kept (Id int) INSERT #Kept VALUES (1) /* comments /* nest */ */
GO
sp_executesql N'SELECT Id FROM #Kept';
--= 1
GO
BEGIN DECLARE @n int; END DECLARE @n int;
--! 134
GO
INSERT T VALUES (1); ALTER TABLE T ADD Extra int; SELECT Extra FROM T;
--! 207
GO
SELECT COUNT(*) FROM T;
--= 0
GO
EXEC sp_executesql @stmt = N'SELECT 1', N'';
--! 119
GO
SELECT 1 WITH C AS (SELECT 1 AS n) SELECT n FROM C;
--! 319
GO
BEGIN TRAN Outermost; BEGIN TRAN Inner1; SELECT @@TRANCOUNT; COMMIT; SELECT @@TRANCOUNT;
INSERT T VALUES (1); SAVE TRAN Point; INSERT T VALUES (2); ROLLBACK TRAN Point;
SELECT @@TRANCOUNT, COUNT(*) FROM T;
--= 2
--= 1
--= 1 | 1
GO
ROLLBACK TRAN OUTERMOST;
--! 6401
GO
CREATE DATABASE E;
--! 226
GO
DECLARE @kept table (Id int); DECLARE @n int;
BEGIN TRAN; CREATE TABLE Gone (Id int); INSERT @kept VALUES (1); SET @n = 7; ROLLBACK;
SELECT @@TRANCOUNT, OBJECT_ID('Gone'), @n, (SELECT COUNT(*) FROM @kept), (SELECT COUNT(*) FROM T);
--= 0 | NULL | 7 | 1 | 0
GO
INSERT T VALUES (3), (1), (2);
DECLARE @n int = 9;
SELECT @n = Id FROM T WHERE Id > 5; SELECT @n;
SELECT @n = Id FROM T; SELECT @n, @@ROWCOUNT;
SET @n = (SELECT Id FROM T WHERE Id > 5); SELECT @n, @@ROWCOUNT;
PRINT 'reset'; SELECT @@ROWCOUNT;
SELECT v FROM (VALUES (1), (NULL)) AS x (v) ORDER BY v;
--= 9
--= 3 | 3
--= NULL | 1
--= 0
--= NULL
--= 1
GO
BEGIN TRAN; UPDATE T SET Id = 30 WHERE Id = 3;
--lab connection B
USE D;
SELECT Id FROM T WHERE Id BETWEEN 1 AND 2;
--= 1
--= 2
GO
SELECT COUNT(*) FROM T;
--! 1222
GO

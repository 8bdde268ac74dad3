-- COUNT(*) leaves deleted rows out, and waits for another connection's uncommitted rows like any other read.
CREATE TABLE dbo.Stub (Id int PRIMARY KEY);
INSERT dbo.Stub SELECT value FROM GENERATE_SERIES(1, 3000);
BEGIN TRAN;
DELETE dbo.Stub WHERE Id % 3 = 0;
SELECT COUNT(*), COUNT_BIG(*) FROM dbo.Stub;
--= 2000 | 2000
--lab connection B
SELECT COUNT(*) FROM dbo.Stub WITH (NOLOCK);
--= 2000
GO
SELECT COUNT(*) FROM dbo.Stub;
--! 1222

-- A cursor over one table is dynamic where an index gives its order, and otherwise a keyset; STATIC sees no change.
CREATE TABLE dbo.T (Id int PRIMARY KEY, Name varchar(9), Size int);
INSERT dbo.T VALUES (1, 'a', 30), (3, 'c', 20), (5, 'e', 10), (7, 'g', 0);
DECLARE live CURSOR FOR SELECT t.Id, Name FROM dbo.T t WHERE Size > 0 ORDER BY Id;
DECLARE keyed CURSOR FOR SELECT Id, Name FROM dbo.T WHERE Size > 0 ORDER BY Size DESC;
DECLARE fixed CURSOR STATIC FOR SELECT Id, Name FROM dbo.T WHERE Size > 0;
OPEN keyed; SELECT @@CURSOR_ROWS; OPEN fixed; OPEN live; SELECT @@CURSOR_ROWS;
FETCH live; FETCH keyed; FETCH fixed;
--= 3
--= -1
--= 1 | a
--= 1 | a
--= 1 | a
GO
INSERT dbo.T VALUES (0, 'before', 1), (2, 'b', 25);
DELETE dbo.T WHERE Id IN (1, 3);
UPDATE dbo.T SET Name = 'E' + Name WHERE Id = 5;
FETCH live; FETCH live; FETCH live; SELECT @@FETCH_STATUS;
--= 2 | b
--= 5 | Ee
--= -1
GO
DECLARE @id int, @name varchar(9);
FETCH keyed INTO @id, @name; SELECT @@FETCH_STATUS;
FETCH keyed; FETCH fixed;
--= -2
--= 5 | Ee
--= 3 | c
GO
CREATE TABLE #heap (N int); INSERT #heap VALUES (2), (2);
DECLARE heap CURSOR FOR SELECT * FROM #heap; OPEN heap; FETCH heap;
UPDATE #heap SET N = 4; FETCH heap;
--= 2
--= 4
GO
DECLARE counted CURSOR FOR SELECT COUNT(*) FROM dbo.T; OPEN counted; DELETE dbo.T; FETCH counted;
--= 4
GO
CLOSE live; OPEN live; ALTER TABLE dbo.T ADD Extra int;
GO
FETCH live;
--! 16943

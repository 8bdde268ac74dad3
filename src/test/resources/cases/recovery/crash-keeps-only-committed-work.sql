-- After a crash committed work is there, and open transactions are rolled back, definitions included.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int IDENTITY PRIMARY KEY, V int, INDEX IX (V));
CREATE TABLE Emptied (Id int IDENTITY PRIMARY KEY);
CREATE TABLE Dropped (Id int);
INSERT T VALUES (1), (2), (3);
INSERT Emptied DEFAULT VALUES;
INSERT Dropped VALUES (7);
CHECKPOINT;
ALTER TABLE T ADD Note varchar(9);
GO
UPDATE T SET Note = 'kept' WHERE Id = 1;
BEGIN TRAN;
UPDATE T SET V = 20 WHERE Id = 2;
-- This writes the uncommitted row to disk.
CHECKPOINT;
DELETE T WHERE Id = 3;
DROP TABLE Dropped;
CREATE TABLE Unborn (Id int);
GO
--lab connection B
USE D;
CREATE TABLE Late (Id int);
INSERT Late VALUES (9);
BEGIN TRAN;
TRUNCATE TABLE Emptied;
GO
--lab crash
SELECT DB_NAME(), @@TRANCOUNT;
USE D;
SELECT Id, V, Note FROM T ORDER BY Id;
SELECT Id FROM T WHERE V = 2;
SELECT (SELECT Id FROM Dropped), (SELECT Id FROM Late), OBJECT_ID('Unborn');
INSERT Emptied DEFAULT VALUES;
SELECT COUNT(*) FROM Emptied;
--= master | 0
--= 1 | 1 | kept
--= 2 | 2 | NULL
--= 3 | 3 | NULL
--= 2
--= 7 | 9 | NULL
--= 2
GO

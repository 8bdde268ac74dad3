-- The mistakes that learners make, and whether the rest of the batch runs.
CREATE DATABASE D;
GO
CREATE DATABASE D;
PRINT 'goes on';
--! 1801
--~ goes on
GO
EXEC sys.sp_cdc_enable_db;
--! 22989
GO
USE D;
CREATE TABLE Parent (Id int IDENTITY PRIMARY KEY, Code int NULL, Size int CHECK (Size > 0));
CREATE UNIQUE INDEX UX_Code ON Parent (Code);
CREATE TABLE Child (ParentId int REFERENCES Parent);
INSERT Parent VALUES (NULL, NULL), (2, 2);
DECLARE @gone int = 1;
GO
SELECT @gone;
--! 137
GO
SELECT 1; SELECT FROM Parent;
--! 156
--= (none)
GO
CREATE TABLE Odd (Id number);
--! 2715
GO
SELECT (SELECT Id FROM Parent);
INSERT Parent (Id, Code) VALUES (9, 9);
INSERT Child VALUES (7);
INSERT Parent VALUES (3, 0);
INSERT Parent VALUES (NULL, 1);
COMMIT;
ROLLBACK;
DROP DATABASE D;
PRINT 'goes on';
--! 512
--! 544
--! 547
--! 2601
--! 3902
--! 3903
--! 3702
--~ goes on
GO
-- The two failed inserts used up 3 and 4.
INSERT Parent VALUES (5, 5);
SELECT SCOPE_IDENTITY();
--= 5
GO
-- An open string swallows the rest of the script.
--! 105
SELECT 'open;

-- An AFTER trigger runs once per statement, inside its transaction; a rollback there ends the batch.
CREATE TABLE t (Id int PRIMARY KEY, A int, B int); CREATE TABLE trail (N int IDENTITY(100, 1), Ins int, Del int, SetA bit, Mask varbinary(2));
GO
CREATE TRIGGER t_all ON t AFTER INSERT, UPDATE, DELETE AS
INSERT trail SELECT (SELECT COUNT(*) FROM inserted), (SELECT COUNT(*) FROM deleted), IIF(UPDATE(A), 1, 0), COLUMNS_UPDATED();
IF EXISTS (SELECT * FROM inserted WHERE A < 0) BEGIN RAISERROR('negative', 16, 1); ROLLBACK; END
GO
INSERT t VALUES (1, 1, 1), (2, 2, 2); SELECT @@IDENTITY, SCOPE_IDENTITY();
--= 100 | NULL
GO
UPDATE t SET B = B WHERE Id = 1; DELETE t WHERE Id = 9; SELECT Ins, Del, SetA, Mask FROM trail;
--= 2 | 0 | 1 | 0x07
--= 1 | 1 | 0 | 0x04
--= 0 | 0 | 0 | 0x
GO
BEGIN TRAN; DELETE t WHERE Id = 2; UPDATE t SET A = -1; SELECT 'not reached';
--! 50000
--! 3609
--= (none)
GO
SELECT @@TRANCOUNT, COUNT(*), MIN(A) FROM t;
--= 0 | 2 | 1
GO
DELETE t OUTPUT deleted.Id;
--! 334
GO
DISABLE TRIGGER t_all ON t; UPDATE t SET A = -1; SELECT name, is_disabled, OBJECT_NAME(parent_id) FROM sys.triggers;
--= t_all | 1 | t
GO
CREATE TRIGGER t_self ON t FOR UPDATE AS UPDATE t SET B = B + 1 WHERE Id IN (SELECT Id FROM inserted);
GO
UPDATE t SET B = 10 WHERE Id = 1; SELECT B FROM t;
--= 11
--= 2
GO
CREATE TRIGGER trail_back ON trail FOR INSERT AS INSERT t VALUES (1000 + @@NESTLEVEL, 0, 0);
GO
ALTER TABLE t ENABLE TRIGGER ALL; INSERT t VALUES (3, 3, 3);
--! 217
GO
DROP TABLE t; SELECT type_desc FROM sys.trigger_events;
--= INSERT
GO

-- A table's default may fill existing rows, one hint needs no WITH, and options that only tune are accepted.
CREATE DATABASE Shop;
GO
USE Shop;
GO
CREATE TABLE T (Id int, Note national text); INSERT T (Id) VALUES (1);
GO
ALTER TABLE T ADD N int NULL, CONSTRAINT DF_N DEFAULT 3 FOR N WITH VALUES;
GO
ALTER TABLE T ALTER COLUMN Id bigint WITH (ONLINE = ON);
GO
SELECT N FROM T (TABLOCK) OPTION (MAX_GRANT_PERCENT = 10);
--= 3
GO
SELECT TYPE_NAME(system_type_id) FROM sys.columns WHERE object_id = OBJECT_ID('T') AND name = 'Note';
--= ntext

-- The catalog views and metadata functions describe tables as they were declared.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Customers (Id int IDENTITY(10, 5) CONSTRAINT PK_Customers PRIMARY KEY, Name nvarchar(40) NOT NULL, Notes varchar(max));
CREATE TABLE dbo.Orders (Id int NOT NULL, CustomerId int CONSTRAINT FK_Orders REFERENCES dbo.Customers ON DELETE CASCADE,
    Price decimal(9, 2) CONSTRAINT CK_Price CHECK (Price > 0), Placed datetime2(3) DEFAULT SYSDATETIME(), Twice AS Price * 2);
CREATE INDEX IX_Orders ON dbo.Orders (Placed DESC) INCLUDE (Price);
INSERT dbo.Customers (Name) VALUES (N'a'), (N'b');
GO
SELECT c.name, t.name, c.max_length, c.precision, c.scale, c.is_nullable FROM sys.columns c JOIN sys.types t ON t.user_type_id = c.user_type_id WHERE c.object_id = OBJECT_ID('Customers') ORDER BY c.column_id;
--= Id | int | 4 | 10 | 0 | 0
--= Name | nvarchar | 80 | 0 | 0 | 0
--= Notes | varchar | -1 | 0 | 0 | 1
GO
SELECT name, index_id, type_desc, is_primary_key FROM sys.indexes WHERE object_id = OBJECT_ID('Orders') ORDER BY index_id;
--= NULL | 0 | HEAP | 0
--= IX_Orders | 2 | NONCLUSTERED | 0
GO
SELECT COL_NAME(object_id, column_id), key_ordinal, is_descending_key, is_included_column FROM sys.index_columns WHERE object_id = OBJECT_ID('Orders');
--= Placed | 1 | 1 | 0
--= Price | 0 | 0 | 1
GO
SELECT k.name, OBJECT_NAME(k.referenced_object_id), k.delete_referential_action_desc, c.parent_column_id, c.referenced_column_id FROM sys.foreign_keys k JOIN sys.foreign_key_columns c ON c.constraint_object_id = k.object_id;
--= FK_Orders | Customers | CASCADE | 2 | 1
GO
SELECT name, unique_index_id, is_system_named FROM sys.key_constraints;
--= PK_Customers | 1 | 0
GO
SELECT d.parent_column_id, d.is_system_named, c.name, c.is_disabled FROM sys.default_constraints d, sys.check_constraints c;
--= 4 | 1 | CK_Price | 0
GO
SELECT i.seed_value, i.last_value, IDENT_CURRENT('Customers'), IDENT_INCR('dbo.Customers'), IDENT_CURRENT('Orders'), c.name FROM sys.identity_columns i, sys.computed_columns c;
--= 10 | 15 | 15 | 5 | NULL | Twice
GO
SELECT p.rows FROM sys.partitions p JOIN sys.dm_db_partition_stats s ON s.partition_id = p.partition_id WHERE p.object_id = OBJECT_ID('Customers');
--= 2
GO
SELECT COLUMNPROPERTY(OBJECT_ID('Orders'), 'Price', 'ColumnId'), COL_LENGTH('Customers', 'Name'), COL_LENGTH('Customers', 'Missing'), OBJECTPROPERTY(OBJECT_ID('Orders'), 'TableHasPrimaryKey'), OBJECTPROPERTY(OBJECT_ID('Orders'), N'IsUserTable'), TYPE_NAME(56), TYPE_ID('sysname');
--= 3 | 80 | NULL | 0 | 1 | int | 256
GO
SELECT OBJECT_ID('Orders', 'V'), OBJECT_NAME(OBJECT_ID('sys.tables')), OBJECT_SCHEMA_NAME(OBJECT_ID('CK_Price')), PARSENAME('a.[b.c].d', 2);
--= NULL | tables | dbo | b.c
GO
SELECT TABLE_CATALOG, TABLE_NAME, TABLE_TYPE FROM INFORMATION_SCHEMA.TABLES ORDER BY 2;
--= Shop | Customers | BASE TABLE
--= Shop | Orders | BASE TABLE
GO
SELECT DATA_TYPE, CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, DATETIME_PRECISION, IS_NULLABLE FROM INFORMATION_SCHEMA.COLUMNS WHERE COLUMN_NAME IN ('Name', 'Price', 'Placed') ORDER BY COLUMN_NAME;
--= nvarchar | 40 | NULL | NULL | NO
--= datetime2 | NULL | NULL | 3 | YES
--= decimal | NULL | 9 | NULL | YES
GO
SELECT c.CONSTRAINT_TYPE, k.COLUMN_NAME FROM INFORMATION_SCHEMA.TABLE_CONSTRAINTS c LEFT JOIN INFORMATION_SCHEMA.KEY_COLUMN_USAGE k ON k.CONSTRAINT_NAME = c.CONSTRAINT_NAME ORDER BY 1;
--= CHECK | NULL
--= FOREIGN KEY | CustomerId
--= PRIMARY KEY | Id
GO
SELECT COUNT(*) FROM sysobjects o JOIN dbo.syscolumns c ON c.id = o.id WHERE o.xtype = 'U';
--= 8
GO
EXEC sp_helpindex 'Orders';
--= IX_Orders | nonclustered located on PRIMARY | Placed(-)
GO
EXEC sp_help 'Customers';
GO
EXEC sp_help 'Missing';
--! 15009
GO
SELECT OBJECTPROPERTY(OBJECT_ID('Orders'), 'TableHasTextImage');
--! 40510
GO

-- Extended properties can be read back, follow a rollback, and go with their object.
CREATE DATABASE D;
GO
USE D;
CREATE TABLE dbo.Port (Id int CONSTRAINT PK_Port PRIMARY KEY, Name nvarchar(20));
GO
CREATE VIEW dbo.Ports AS SELECT Id FROM dbo.Port;
GO
IF NOT EXISTS (SELECT * FROM sys.fn_listextendedproperty(N'MS_Description', N'SCHEMA', N'dbo', N'TABLE', N'Port', NULL, NULL))
    EXEC sys.sp_addextendedproperty N'MS_Description', N'Harbours', N'SCHEMA', N'dbo', N'TABLE', N'Port';
GO 2
EXEC sp_addextendedproperty 'MS_Description', 'Its name', 'schema', 'dbo', 'table', 'port', 'column', 'name';
EXEC sp_addextendedproperty 'MS_DiagramPaneCount', 1, 'SCHEMA', 'dbo', 'VIEW', 'Ports';
EXEC sp_addextendedproperty @name = 'Owner', @value = 'Logistics';
SELECT class_desc, OBJECT_NAME(major_id), minor_id, name, value FROM sys.extended_properties ORDER BY 1, 2, 3;
--= DATABASE | NULL | 0 | Owner | Logistics
--= OBJECT_OR_COLUMN | Port | 0 | MS_Description | Harbours
--= OBJECT_OR_COLUMN | Port | 2 | MS_Description | Its name
--= OBJECT_OR_COLUMN | Ports | 0 | MS_DiagramPaneCount | 1
GO
EXEC sp_addextendedproperty 'MS_Description', 'Again', 'SCHEMA', 'dbo', 'TABLE', 'Port';
--! 15233
GO
EXEC sp_addextendedproperty 'MS_Description', 'Nowhere', 'SCHEMA', 'dbo', 'TABLE', 'Port', 'COLUMN', 'Depth';
--! 15135
GO
EXEC sp_dropextendedproperty 'Missing';
--! 15217
GO
EXEC sp_updateextendedproperty 'MS_Description', 'Its local name', 'SCHEMA', 'dbo', 'TABLE', 'Port', 'COLUMN', 'Name';
BEGIN TRANSACTION;
EXEC sp_dropextendedproperty 'MS_Description', 'SCHEMA', 'dbo', 'TABLE', 'Port', 'COLUMN', 'Name';
ROLLBACK;
SELECT * FROM fn_listextendedproperty(NULL, 'SCHEMA', 'dbo', 'TABLE', 'Port', 'COLUMN', DEFAULT);
--= COLUMN | Name | MS_Description | Its local name
GO
DROP TABLE dbo.Port;
CREATE TABLE dbo.Port (Id int, Name int);
SELECT COUNT(*) FROM sys.extended_properties WHERE name = 'MS_Description';
--= 0
GO

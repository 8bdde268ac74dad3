-- sp_configure sets an option, RECONFIGURE puts it into effect, and Agent XPs follows SQL Agent.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
EXEC sp_configure 'Agent XPs';
--! 15123
GO
EXEC sp_configure 'show advanced options', 1;
EXEC sp_configure 'show advanced';
RECONFIGURE WITH OVERRIDE;
EXEC sp_configure 'Agent XPs';
--~ changed from 0 to 1
--= show advanced options | 0 | 1 | 1 | 0
--= Agent XPs | 0 | 1 | 1 | 1
GO
--lab agent stop
SELECT value_in_use FROM sys.configurations WHERE name = 'Agent XPs';
--= 0
GO
EXEC sp_configure 'clr enabled', 2;
--! 15129
GO
EXEC sp_configure 'server memory';
--! 15124
GO

-- A trigger fires other triggers unless nested triggers is 0, and itself only under RECURSIVE_TRIGGERS.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE dbo.Countdown (Number int);
CREATE TABLE dbo.Outer1 (Number int);
GO
CREATE TRIGGER dbo.CountDown_Insert ON dbo.Countdown AFTER INSERT AS
IF EXISTS (SELECT 1 FROM inserted WHERE Number > 1) INSERT dbo.Countdown SELECT Number - 1 FROM inserted;
GO
CREATE TRIGGER dbo.Outer1_Insert ON dbo.Outer1 AFTER INSERT AS INSERT dbo.Countdown SELECT Number FROM inserted;
GO
INSERT dbo.Outer1 VALUES (4);
SELECT COUNT(*), MIN(Number) FROM dbo.Countdown;
--= 2 | 3
GO
DELETE dbo.Countdown;
ALTER DATABASE Shop SET RECURSIVE_TRIGGERS ON;
INSERT dbo.Countdown VALUES (4);
SELECT COUNT(*), MIN(Number) FROM dbo.Countdown;
--= 4 | 1
GO
INSERT dbo.Countdown VALUES (40);
--! 217
GO
DELETE dbo.Countdown;
ALTER DATABASE Shop SET RECURSIVE_TRIGGERS OFF;
EXEC sp_configure 'nested triggers', 0;
RECONFIGURE;
INSERT dbo.Outer1 VALUES (4);
SELECT COUNT(*), MIN(Number) FROM dbo.Countdown;
--= 1 | 4
GO

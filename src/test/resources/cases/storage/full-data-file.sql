-- A data file that cannot grow refuses the row that needs another extent, with error 1105.
CREATE DATABASE D ON (NAME = D, FILENAME = 'd.mdf', SIZE = 8 MB, MAXSIZE = 10 MB, FILEGROWTH = 1 MB);
GO
USE D;
CREATE TABLE T (Id int IDENTITY CONSTRAINT PK PRIMARY KEY, Page char(8000));
INSERT T SELECT TOP (1500) 'x' FROM sys.all_columns;
--! 1105
--~ 'dbo.T'.'PK' in database 'D'
GO
SELECT size, (SELECT COUNT(*) FROM T) FROM sys.database_files WHERE file_id = 1;
--= 1280 | 0
GO
ALTER DATABASE D MODIFY FILE (NAME = D, MAXSIZE = UNLIMITED);
INSERT T SELECT TOP (1500) 'x' FROM sys.all_columns;
SELECT COUNT(*) FROM T;
--= 1500
GO

-- Once a statement holds 5,000 row and page locks it takes a table lock, and its records lose 16 bytes.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int CONSTRAINT PK PRIMARY KEY, V tinyint NOT NULL);
INSERT T SELECT n, 0 FROM (SELECT TOP (6000) ROW_NUMBER() OVER (ORDER BY (SELECT NULL)) AS n FROM sys.all_columns AS a CROSS JOIN sys.all_columns AS b) AS numbers;
CHECKPOINT;
-- 578 rows fit a page, so 4,991 rows lie on 9 pages.
UPDATE T SET V = 1;
SELECT [Log Record Length], [Number of Locks], COUNT(*) FROM sys.fn_dblog(NULL, NULL) WHERE Operation = 'LOP_MODIFY_ROW'
GROUP BY [Log Record Length], [Number of Locks] ORDER BY 1;
--= 104 | 1 | 1009
--= 120 | 3 | 4991
GO

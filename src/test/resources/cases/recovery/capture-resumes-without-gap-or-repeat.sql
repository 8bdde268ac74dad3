-- After a crash capture delivers every committed change once, and nothing else.
--lab agent stop
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
CREATE TABLE T (Id int PRIMARY KEY);
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table N'dbo', N'T', @role_name = NULL;
GO
BEGIN TRAN;
INSERT T VALUES (99);
GO
--lab connection B
USE D;
INSERT T VALUES (1);
EXEC sys.sp_cdc_scan;
INSERT T VALUES (2);
CHECKPOINT;
INSERT T VALUES (3);
GO
--lab crash
--lab crash
USE D;
INSERT T VALUES (4);
GO
--lab agent start
--lab wait 20s
--lab crash
--lab wait 20s
SELECT Id FROM D.cdc.dbo_T_CT ORDER BY __$start_lsn;
--= 1
--= 2
--= 3
--= 4
GO

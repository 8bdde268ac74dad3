-- Up to 64 MB, or less than an eighth of the file, adds one VLF; up to 1 GB adds 8, and more 16.
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
DBCC LOGINFO;
--= 0 | 2 | 2031616 | 8192 | >0 | 2 | 64 | 0
--= 0 | 2 | 2031616 | 2039808 | 0 | 0 | 0 | 0
--= 0 | 2 | 2031616 | 4071424 | 0 | 0 | 0 | 0
--= 0 | 2 | 2285568 | 6103040 | 0 | 0 | 0 | 0
--~ DBCC execution completed
GO
ALTER DATABASE D MODIFY FILE (NAME = D_log, SIZE = 72 MB);
ALTER DATABASE D MODIFY FILE (NAME = D_log, SIZE = 1096 MB);
ALTER DATABASE D MODIFY FILE (NAME = D_log, SIZE = 1196 MB);
ALTER DATABASE D MODIFY FILE (NAME = D_log, SIZE = 5292 MB);
SELECT CAST(vlf_size_mb AS decimal(9, 2)), COUNT(*) FROM sys.dm_db_log_info(DEFAULT) GROUP BY vlf_size_mb ORDER BY 1;
SELECT total_vlf_count, active_vlf_count FROM sys.dm_db_log_stats(DB_ID());
--= 1.93 | 3
--= 2.17 | 1
--= 64.00 | 1
--= 100.00 | 1
--= 128.00 | 8
--= 256.00 | 16
--= 30 | 1
GO
ALTER DATABASE D MODIFY FILE (NAME = D_log, SIZE = 100 MB);
--! 5039
GO
DBCC SQLPERF(LOGSPACE) WITH NO_INFOMSGS;
--= master | 7.99~0.1% | >0 | 0
--= tempdb | * | * | 0
--= model | * | * | 0
--= msdb | * | * | 0
--= D | 5292~0.01% | <1 | 0
GO

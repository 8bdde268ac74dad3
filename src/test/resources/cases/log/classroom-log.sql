-- A classroom log is 64 KB in 8 VLFs, grows by 16 KB, and takes a record larger than a VLF.
--lab agent stop
--lab small-log on
CREATE DATABASE D;
ALTER DATABASE D SET RECOVERY SIMPLE;
GO
USE D;
SELECT COUNT(*), MIN(vlf_begin_offset), MAX(vlf_begin_offset) FROM sys.dm_db_log_info(DB_ID());
--= 8 | 0 | 57344
GO
CREATE TABLE T (Id int PRIMARY KEY, Pad char(7000));
EXEC sys.sp_cdc_enable_db;
EXEC sys.sp_cdc_enable_table N'dbo', N'T', @role_name = NULL;
INSERT T VALUES (1, 'a');
GO
UPDATE T SET Pad = 'b';
GO 6
SELECT total_log_size_in_bytes % 16384, total_log_size_in_bytes FROM sys.dm_db_log_space_usage;
--= 0 | >84000
GO
--lab crash
USE D;
EXEC sys.sp_cdc_scan;
SELECT __$operation, CAST(Pad AS char(1)) FROM cdc.dbo_T_CT ORDER BY __$start_lsn, __$operation;
CHECKPOINT;
SELECT active_vlf_count FROM sys.dm_db_log_stats(DB_ID());
--= 2 | a
--= 3 | a
--= 4 | b
--= <3
GO

-- A new max text repl size is only configured until it is installed, as a restart does.
EXEC sp_configure 'show advanced options', 1;
EXEC sp_configure 'max text repl size', -1;
EXEC sp_configure 'max text repl size';
--~ changed from 65536 to -1
--= max text repl size (B) | -1 | 2147483647 | -1 | 65536
GO
--lab crash
EXEC sp_configure 'max text repl size (B)';
--= max text repl size (B) | -1 | 2147483647 | -1 | -1
GO
EXEC sp_configure 'max text repl size', -2;
--! 15129
GO

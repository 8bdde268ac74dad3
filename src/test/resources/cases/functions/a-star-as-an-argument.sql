-- Only the counts and the checksums take a star.
SELECT COUNT(*), count_big(*) FROM (VALUES (1), (NULL)) AS t (a);
--= 2 | 2
GO
SELECT SUM(*) FROM (VALUES (1)) AS t (a);
--! 102
GO
SELECT GETDATE(*);
--! 102
GO
SELECT BINARY_CHECKSUM(*) FROM (VALUES (1)) AS t (a);
--! 40510
--~ BINARY_CHECKSUM(*)

-- CHARINDEX and STUFF work on the bytes of binary values, where 0x41 is not 0x61.
SELECT CHARINDEX(0x41, 0x6141), CHARINDEX(0x00, 0x810100), CHARINDEX(0x41, 0x4161, 2), CHARINDEX('A', 'aA');
--= 2 | 3 | 0 | 1
GO
SELECT STUFF(0x018103, 3, 1, 0xFF00), STUFF(0x010203, 2, 1, NULL), STUFF(0x01, 5, 1, 0x02), STUFF(CAST(0x0102 AS varbinary(max)), 1, 1, 0x90);
--= 0x0181FF00 | 0x0103 | NULL | 0x9002

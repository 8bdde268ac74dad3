-- TOP and OFFSET give the same rows as a whole sort would, however few of many are wanted.
SELECT value * 37 % 1000 AS n INTO #Shuffled FROM GENERATE_SERIES(0, 999);
GO
SELECT TOP (2) n FROM #Shuffled ORDER BY n DESC;
SELECT n FROM #Shuffled ORDER BY n OFFSET 500 ROWS FETCH NEXT 2 ROWS ONLY;
SELECT n FROM #Shuffled ORDER BY n OFFSET 999 ROWS;
SELECT COUNT(*) FROM (SELECT TOP (1) WITH TIES n FROM #Shuffled ORDER BY n % 10) AS tied;
--= 999
--= 998
--= 500
--= 501
--= 999
--= 100

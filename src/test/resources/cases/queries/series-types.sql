-- GENERATE_SERIES gives values of its arguments' type, which they must share.
SELECT value FROM GENERATE_SERIES(0.0, 1.0, 0.5);
--= 0.0
--= 0.5
--= 1.0
GO
SELECT value, DATALENGTH(value) FROM GENERATE_SERIES(CAST(2 AS bigint), CAST(1 AS bigint));
--= 2 | 8
--= 1 | 8
GO
SELECT value FROM GENERATE_SERIES(1.5, 3.5, 1);
--! 5373
GO
SELECT value FROM GENERATE_SERIES(1, CAST(2 AS bigint));
--! 5373
GO
SELECT value FROM GENERATE_SERIES(1e0, 2e0);
--! 8116
GO
SELECT value FROM GENERATE_SERIES(1, 2, 0);
--! 4199

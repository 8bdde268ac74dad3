-- Common tables have distinct names, and a recursive member does not aggregate.
WITH a AS (SELECT 1 AS n), A AS (SELECT 2 AS n) SELECT n FROM a;
--! 239
GO
WITH r AS (SELECT 1 AS n UNION ALL SELECT MAX(n) + 1 FROM r WHERE n < 3) SELECT n FROM r;
--! 467

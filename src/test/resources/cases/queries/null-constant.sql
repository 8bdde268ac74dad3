-- The word NULL has no type, so it cannot be all that a CASE gives; under a minus sign it is an int.
SELECT CASE WHEN 1 = 1 THEN NULL END;
--! 8133
GO
SELECT IIF(1 = 1, NULL, NULL);
--! 8133
GO
SELECT CASE WHEN 1 = 1 THEN CAST(NULL AS int) END, NULLIF(-NULL, 1), COALESCE(-NULL, NULL);
--= NULL | NULL | NULL
GO
SELECT MAX(NULL);
--! 8117

-- A query may chain thousands of UNION ALLs or ORs.
DECLARE @sql varchar(max) = (
    SELECT STRING_AGG(CAST(CONCAT('SELECT ', value, ' AS n') AS varchar(max)), ' UNION ALL ') FROM GENERATE_SERIES(1, 3000));
EXEC ('SELECT COUNT(*), SUM(n) FROM (' + @sql + ') AS q');
--= 3000 | 4501500
GO
DECLARE @sql varchar(max) = (
    SELECT STRING_AGG(CAST(CONCAT('value = ', value * 2) AS varchar(max)), ' OR ') FROM GENERATE_SERIES(1, 2000));
EXEC ('SELECT COUNT(*) FROM GENERATE_SERIES(1, 9) WHERE ' + @sql);
--= 4

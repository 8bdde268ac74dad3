-- A function that SQL Server has is refused as not modelled; only one that it lacks is unknown.
SELECT JSON_VALUE('{}', '$.a');
--! 40510
GO
SELECT * FROM OPENJSON('[]');
--! 40510
GO
SELECT NOW();
--! 195
GO

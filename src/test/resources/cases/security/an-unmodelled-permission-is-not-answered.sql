-- HAS_PERMS_BY_NAME gives NULL only for what is no permission. One that the lab lacks is refused.
SELECT HAS_PERMS_BY_NAME(NULL, NULL, 'VIEW SERVER STATE'), HAS_PERMS_BY_NAME(NULL, NULL, 'FLY');
--= 1 | NULL
GO
SELECT HAS_PERMS_BY_NAME('master', 'DATABASE', 'CREATE ASSEMBLY');
--! 40510

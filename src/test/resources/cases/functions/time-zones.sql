-- A date without an offset is placed in the zone; one with an offset is converted to it.
DECLARE @summer datetime = '2027-07-01 12:00:00.003';
SELECT @summer AT TIME ZONE 'UTC' AT TIME ZONE 'Eastern Standard Time', @summer AT TIME ZONE 'india standard time';
--= 2027-07-01 08:00:00.003 -04:00 | 2027-07-01 12:00:00.003 +05:30
GO
-- A time that the clocks skip moves forward, and one that comes twice is the earlier.
SELECT CAST(t AS datetime2(0)) AT TIME ZONE 'Central European Standard Time'
FROM (VALUES ('2027-03-28 02:30'), ('2027-10-31 02:30'), (NULL)) AS times (t);
--= 2027-03-28 03:30:00 +02:00
--= 2027-10-31 02:30:00 +02:00
--= NULL
GO
SELECT CAST('2027-01-01' AS date) AT TIME ZONE 'UTC';
--! 8116
GO
SELECT GETDATE() AT TIME ZONE 'Samoa Standard Time';
--! 40510
GO

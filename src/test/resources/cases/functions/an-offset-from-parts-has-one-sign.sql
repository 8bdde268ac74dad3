-- The hours and minutes of an offset have one sign, and the minutes are less than an hour.
SELECT DATEPART(tz, DATETIMEOFFSETFROMPARTS(2027, 1, 1, 0, 0, 0, 0, -3, -30, 0));
--= -210
GO
SELECT DATETIMEOFFSETFROMPARTS(2027, 1, 1, 0, 0, 0, 0, 1, -30, 0);
--! 289
GO
SELECT DATETIMEOFFSETFROMPARTS(2027, 1, 1, 0, 0, 0, 0, 0, 90, 0);
--! 289

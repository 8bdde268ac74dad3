-- A datetime ticks in 1/300 second, and numeric dates read month first.
SELECT CAST('2027-03-01 23:59:59.999' AS datetime), CAST('2027-03-01 09:00:00.005' AS datetime), CAST('2027-03-01 09:00:30' AS smalldatetime);
--= 2027-03-02 00:00:00.000 | 2027-03-01 09:00:00.007 | 2027-03-01 09:01:00
GO
SELECT CAST('3/1/49' AS date), CAST('3/1/50' AS date), CAST('01-Mar-2027' AS date), CAST('1Mar2027' AS date), CAST('March 1, 2027' AS date), CONVERT(date, '01/03/2027', 103);
--= 2049-03-01 | 1950-03-01 | 2027-03-01 | 2027-03-01 | 2027-03-01 | 2027-03-01
GO
DECLARE @d datetime = '2027-03-01T09:05:07.120'; SELECT CONVERT(varchar, @d, 101), CONVERT(varchar, @d, 112), CONVERT(varchar, @d, 120), CONVERT(varchar, @d, 126), CAST(@d AS varchar), @d + 1;
--= 03/01/2027 | 20270301 | 2027-03-01 09:05:07 | 2027-03-01T09:05:07.120 | Mar  1 2027  9:05AM | 2027-03-02 09:05:07.120
GO
SELECT CAST(0x000000010000012C AS datetime);
--= 1900-01-02 00:00:01.000
GO
SELECT CAST('soon' AS datetime);
--! 241
GO
SELECT CAST('soon' AS smalldatetime);
--! 295
GO
SELECT CAST('1752-12-31' AS datetime);
--! 242
GO
SELECT CAST('20270301' AS date) + 1;
--! 206
GO
SELECT GETDATE() + CAST('09:00' AS time);
--! 402
GO

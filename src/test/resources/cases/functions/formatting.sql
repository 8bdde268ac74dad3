-- FORMAT follows .NET's patterns, and STR aligns to the right.
SELECT FORMAT(1234.5, 'N2'), FORMAT(1234.5, 'C'), FORMAT(7, 'D3'), FORMAT(42, '00000'), FORMAT(255, 'X'), FORMAT(0.5, '#.##'), FORMAT(-1234.567, '#,##0.0');
--= 1,234.50 | $1,234.50 | 007 | 00042 | FF | .5 | -1,234.6
GO
SELECT FORMAT(123456789, '###-##-####'), FORMAT(1.5, 'D'), FORMAT(100, 'N0'), FORMAT(0, '0.00');
--= 123-45-6789 | NULL | 100 | 0.00
GO
DECLARE @d datetime = '2027-03-01T14:05:09.007'; SELECT FORMAT(@d, 'yyyy-MM-dd HH:mm:ss.fff'), FORMAT(@d, 'd', 'en-US'), FORMAT(@d, 'ddd d MMM yy h:mm tt');
--= 2027-03-01 14:05:09.007 | 3/1/2027 | Mon 1 Mar 27 2:05 PM
GO
SELECT FORMAT(CAST('07:35' AS time), N'hh\:mm'), FORMAT(CAST('07:35' AS time), N'hh:mm');
--= 07:35 | NULL
GO
SELECT '[' + STR(123.45, 6, 1) + ']', STR(123.45, 2, 2), LEN(STR(1));
--= [ 123.5] | ** | 10
GO
SELECT FORMAT('1', 'N');
--! 8116
GO
SELECT FORMAT(1, 'N', 'de-DE');
--! 40510
GO
SELECT ISDATE('2027-02-28'), ISDATE('2027-02-30'), ISDATE(NULL), ISNUMERIC('1e3'), ISNUMERIC('$5'), ISNUMERIC('a'), ISNUMERIC('');
--= 1 | 0 | 0 | 1 | 1 | 0 | 0
GO
SELECT ISNUMERIC('-'), ISNUMERIC('.'), CAST('-' AS money);
--= 1 | 1 | 0.0000
GO

-- Positions count from 1, a start before the string still uses up length, and a negative length is an error.
SELECT SUBSTRING('abcdef', 2, 3), SUBSTRING('abcdef', 0, 3), SUBSTRING('abcdef', 5, 99), SUBSTRING(0x010203, 2, 1);
--= bcd | ab | ef | 0x02
GO
SELECT LEFT('abcdef', 2), RIGHT('abcdef', 99), RIGHT(12345, 2), LEFT(NULL, 1);
--= ab | abcdef | 45 | NULL
GO
SELECT STUFF('abcdef', 2, 3, 'ijklmn'), STUFF('abc', 4, 1, 'x'), STUFF('abc', 1, 1, NULL);
--= aijklmnef | NULL | bc
GO
SELECT '[' + TRIM('  a b ') + LTRIM(' c ') + RTRIM(' d ') + ']', LTRIM('123abc', '321');
--= [a bc  d] | abc
GO
SELECT LEN('ab  '), DATALENGTH('ab  '), DATALENGTH(N'ab'), LEN(-12.5), UPPER('aé'), REVERSE(123);
--= 2 | 4 | 4 | 5 | AÉ | 321
GO
SELECT LEN(REPLICATE('ab', 5000)), LEN(REPLICATE(CAST('ab' AS varchar(max)), 5000)), 'a' + SPACE(2) + 'b';
--= 8000 | 10000 | a  b
GO
SELECT LEFT('abc', -1);
--! 536
GO
SELECT LEFT('abc', CHARINDEX(' ', 'abc') - 1);
--! 537
GO
SELECT SUBSTRING(123, 1, 1);
--! 8116
GO

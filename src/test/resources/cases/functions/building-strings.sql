-- CONCAT passes over NULLs where plus does not, and codes outside a type give NULL.
SELECT CONCAT('a', NULL, 1, 2.50), 'a' + NULL, CONCAT_WS('-', 'a', NULL, 'b'), CONCAT(CAST('20270301' AS date), '!');
--= a12.50 | NULL | a-b | 2027-03-01!
GO
SELECT QUOTENAME('a]b'), QUOTENAME('it''s', ''''), QUOTENAME('a', '!');
--= [a]]b] | 'it''s' | NULL
GO
SELECT ASCII('Abc'), CHAR(65), CHAR(256), UNICODE(N'Å'), NCHAR(197), ASCII('');
--= 65 | A | NULL | 197 | Å | NULL
GO
SELECT CONCAT('a');
--! 189
GO
SELECT value FROM STRING_SPLIT('a,b,c', ',');
--= a
--= b
--= c
GO
SELECT value FROM STRING_SPLIT('a', ', ');
--! 214
GO
SELECT value FROM GENERATE_SERIES(1, 7, 3);
--= 1
--= 4
--= 7
GO
SELECT value FROM GENERATE_SERIES(2, 1);
--= 2
--= 1
GO

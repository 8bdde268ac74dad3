-- Searches ignore case, as the collation does.
SELECT CHARINDEX('IS', 'This is'), CHARINDEX('is', 'This is', 4), CHARINDEX('x', 'abc'), CHARINDEX(NULL, 'a');
--= 3 | 6 | 0 | NULL
GO
SELECT PATINDEX('%ter%', 'interesting'), PATINDEX('%[0-9]%', 'ab1'), PATINDEX('b%', 'abc'), PATINDEX('%c', 'cabc');
--= 3 | 3 | 0 | 4
GO
SELECT REPLACE('abcABC', 'b', '--'), REPLACE('a b', ' ', ''), REPLACE('a', 'a', NULL), TRANSLATE('2*[3]', '[]', '()');
--= a--cA--C | ab | NULL | 2*(3)
GO
SELECT TRANSLATE('a', 'ab', 'c');
--! 9828
GO

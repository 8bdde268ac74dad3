-- An aggregate of outer columns belongs to the outer query, and a ranking function needs OVER.
SELECT (SELECT MAX(t.n)) FROM (VALUES (1), (2)) t (n);
--= 2
GO
SELECT RANK();
--! 10753
GO
SELECT value, ordinal FROM STRING_SPLIT('a,b', ',', 1);
--= a | 1
--= b | 2
GO
SELECT TRIM(LEADING 'x' FROM 'xax'), TRIM('x' FROM 'xax');
--= ax | a
GO

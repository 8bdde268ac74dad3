-- ISNULL has the type of its first argument; the others take the highest type of all.
DECLARE @s varchar(2); SELECT ISNULL(@s, 'long'), COALESCE(@s, 'long'), NULLIF(1, 1), NULLIF(1, 2);
--= lo | long | NULL | 1
GO
SELECT CHOOSE(2, 'a', 'b'), CHOOSE(3, 'a', 'b'), GREATEST(1, NULL, 2.5), LEAST('b', 'A', NULL);
--= b | NULL | 2.5 | A
GO
SELECT COALESCE(NULL, NULL);
--! 4127
GO
SELECT NULLIF(NULL, 1);
--! 4151
GO

-- A correlated query sees each outer row's own values, even where they compare equal to another row's.
CREATE TABLE t (id int PRIMARY KEY, name varchar(5));
INSERT t VALUES (1, 'a'), (2, 'A'), (3, 'a '), (4, 'a');
SELECT (SELECT ASCII(t.name) + DATALENGTH(t.name) FROM t u WHERE u.id = 1), applied.code
FROM t CROSS APPLY (SELECT TOP 1 ASCII(t.name) AS code FROM t u) AS applied
ORDER BY id;
--= 98 | 97
--= 66 | 65
--= 99 | 97
--= 98 | 97

-- A join on an OR gives each pair once, however many of its sides hold.
CREATE TABLE a (id int, x int, y int);
CREATE TABLE b (id int PRIMARY KEY, x int);
INSERT a VALUES (1, 1, 1), (2, 1, 2), (3, NULL, 9), (4, 7, 7);
INSERT b VALUES (1, 1), (2, NULL);
SELECT a.id, b.id FROM a LEFT JOIN b ON b.id = a.x OR b.id = a.y ORDER BY 1, 2;
--= 1 | 1
--= 2 | 1
--= 2 | 2
--= 3 | NULL
--= 4 | NULL
GO
SELECT a.id, b.id FROM a JOIN b ON a.x IS NOT DISTINCT FROM b.x ORDER BY 1;
--= 1 | 1
--= 2 | 1
--= 3 | 2
GO
-- The last table meets the outer join only on the side that may be missing.
SELECT a.id, c.id FROM a LEFT JOIN b ON b.id = a.y JOIN a AS c ON c.id = ISNULL(b.id, 4) WHERE c.id > 1 ORDER BY 1;
--= 2 | 2
--= 3 | 4
--= 4 | 4

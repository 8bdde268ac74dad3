-- The ORDER BY of a UNION names columns of the first SELECT; inside another query it orders only the last, for its TOP.
CREATE TABLE t (id int, parent int);
INSERT t VALUES (1, 2), (2, 1);
GO
SELECT a.id, b.id FROM t a JOIN t b ON b.id = a.parent UNION SELECT 3, 0 ORDER BY b.id;
--= 3 | 0
--= 2 | 1
--= 1 | 2
GO
SELECT * FROM t UNION SELECT 3, 0 ORDER BY t.parent DESC;
--= 1 | 2
--= 2 | 1
--= 3 | 0
GO
SELECT id FROM t UNION SELECT 3 ORDER BY id + 1;
--! 104
GO
SELECT * FROM (SELECT TOP 1 id FROM t UNION ALL SELECT 3 ORDER BY id) AS q;
--! 1033
GO
SELECT id FROM (SELECT 3 AS id UNION ALL SELECT TOP 1 id FROM t ORDER BY parent) AS q ORDER BY id;
--= 2
--= 3

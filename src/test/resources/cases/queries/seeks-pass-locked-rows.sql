-- Keys that are fixed by an OR, by a subquery or through a view are the only ones visited, so other rows' locks do not matter.
CREATE DATABASE Shop;
GO
USE Shop;
CREATE TABLE t (id int PRIMARY KEY, v int);
CREATE TABLE wanted (id int);
INSERT t VALUES (1, 10), (2, 20), (3, 30);
INSERT wanted VALUES (3), (NULL), (3);
GO
CREATE VIEW Doubled AS SELECT v * 2 AS twice, id AS number FROM t;
GO
BEGIN TRAN;
UPDATE t SET v = 0 WHERE id = 2;
--lab connection B
USE Shop;
GO
SELECT v FROM t WHERE id = 3 OR id = 1;
--= 10
--= 30
GO
SELECT v FROM t WHERE id IN (SELECT id FROM wanted);
--= 30
GO
SELECT twice FROM (SELECT * FROM Doubled) AS d WHERE number > 2;
--= 60
GO
SELECT number FROM Doubled WHERE twice = 60;
--! 1222

-- A value of a view or derived table fails only if the query around it reads that value.
CREATE TABLE t (id int, n int, word varchar(5));
INSERT t VALUES (1, 0, 'x'), (2, 5, '7');
GO
CREATE VIEW Shares AS SELECT id, n, 10 / n AS share, CAST(word AS int) AS number FROM t;
GO
SELECT COUNT(*) FROM Shares;
--= 2
GO
SELECT share, number FROM (SELECT * FROM Shares) AS s WHERE n <> 0;
--= 2 | 7
GO
SELECT share FROM Shares WHERE id = 1;
--! 8134
GO
SELECT SUM(number) FROM Shares;
--! 245
GO
-- A comparison with the word NULL is settled before any row is read.
SELECT id FROM t WHERE 10 / n > 1 AND NOT NULL = 1 / n;
--= (none)

-- ORDER BY takes positions and expressions over columns, but no constants, bare variables, repeats or text.
CREATE TABLE t (id int, note text);
INSERT t VALUES (1, 'a'), (2, 'b');
GO
DECLARE @sign int = -1;
SELECT id FROM t ORDER BY id * @sign, (SELECT NULL), 1;
--= 2
--= 1
GO
SELECT id FROM t ORDER BY id, 'id' + 's';
--! 408
--~ position 2
GO
SELECT id FROM t UNION SELECT 3 ORDER BY NULL;
--! 408
GO
DECLARE @position int = 1;
SELECT id FROM t ORDER BY @position;
--! 1008
GO
SELECT id FROM t ORDER BY id, ID DESC;
--! 169
GO
SELECT id FROM t ORDER BY note;
--! 306
GO
SELECT COUNT(*) FROM t GROUP BY note;
--! 306
GO
SELECT DISTINCT note FROM t;
--! 421
GO
SELECT note FROM t UNION SELECT note FROM t;
--! 5335

-- OUTPUT shows each changed row; SELECT INTO keeps the identity; INSERT EXEC takes result sets.
CREATE TABLE t (Id int IDENTITY(5, 5) PRIMARY KEY, V varchar(5) DEFAULT 'd');
GO
INSERT t OUTPUT inserted.* DEFAULT VALUES; UPDATE t SET V = 'e' OUTPUT deleted.V, inserted.V;
--= 5 | d
--= d | e
GO
INSERT t OUTPUT deleted.Id VALUES ('x');
--! 4104
GO
SELECT Id, V, LEN(V) AS L INTO #copy FROM t; INSERT #copy VALUES ('f', 0); SELECT * FROM #copy;
--= 5 | e | 1
--= 10 | f | 0
GO
SELECT 1 INTO u;
--! 1038
GO
SELECT 1 AS a INTO t;
--! 2714
GO
INSERT t EXEC ('SELECT ''p'' SELECT ''q'''); DELETE t OUTPUT deleted.V WHERE Id > 5;
--= p
--= q
GO
INSERT t EXEC ('SELECT 1, 2');
--! 213
GO

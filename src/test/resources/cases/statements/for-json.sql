-- FOR JSON makes an object of each row, leaves NULLs out unless asked, and nests by dots and by subqueries.
CREATE TABLE #Item (Id int PRIMARY KEY, Name nvarchar(20), Price money, InStock bit);
INSERT #Item VALUES (1, N'a/"b"', 1.5, 1), (2, NULL, NULL, 0);
GO
SELECT Id, Name, Price, InStock FROM #Item ORDER BY Id DESC FOR JSON AUTO;
--= [{"Id":2,"InStock":false},{"Id":1,"Name":"a\/\"b\"","Price":1.5000,"InStock":true}]
GO
SELECT Id, Name AS [About.Name], Price AS [About.Price] FROM #Item WHERE Id = 2 FOR JSON PATH, ROOT('Items');
SELECT Id, Name AS [About.Name] FROM #Item WHERE Id = 2 FOR JSON PATH, INCLUDE_NULL_VALUES, WITHOUT_ARRAY_WRAPPER;
--= {"Items":[{"Id":2}]}
--= {"Id":2,"About":{"Name":null}}
GO
SELECT (SELECT Id FROM #Item FOR JSON PATH) AS Nested, (SELECT 1 AS a FOR JSON PATH, WITHOUT_ARRAY_WRAPPER) AS Quoted
FOR JSON PATH;
--= [{"Nested":[{"Id":1},{"Id":2}],"Quoted":"{\"a\":1}"}]
GO
SELECT 0x01FF AS b, CAST('2024-02-29 10:00' AS datetime2) AS t, CAST('2024-02-29' AS date) AS d, 0.50 AS n, 1.5e0 AS f
FOR JSON PATH;
--= [{"b":"Af8=","t":"2024-02-29T10:00:00","d":"2024-02-29","n":0.50,"f":1.500000000000000e+000}]
GO
DECLARE @json nvarchar(max) = (SELECT Id FROM #Item WHERE Id = 9 FOR JSON PATH);
SELECT @json;
--= NULL
GO
SELECT Id + 1 FROM #Item FOR JSON PATH;
--! 13605
GO
SELECT Id, Name AS Id FROM #Item FOR JSON PATH;
--! 13601
GO
SELECT Id FROM #Item FOR JSON PATH, ROOT, WITHOUT_ARRAY_WRAPPER;
--! 13620
GO
SELECT a.Id FROM #Item a CROSS JOIN #Item b FOR JSON AUTO;
--! 40510
GO
SELECT Id AS [a..b] FROM #Item FOR JSON PATH;
--! 13603
GO

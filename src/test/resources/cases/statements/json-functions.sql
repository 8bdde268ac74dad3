-- JSON_VALUE reads a scalar and JSON_QUERY a fragment; what a path does not find is NULL unless it is strict.
DECLARE @row nvarchar(max) = N'{"Id":7, "Price":1.50, "a b":null, "Tags":["x", {"on":true}], "Note":"a\/b"}';
SELECT JSON_VALUE(@row, '$.Price'), JSON_VALUE(@row, '$.Tags[1].on'), JSON_VALUE(@row, '$.Note'), JSON_VALUE(@row, 'strict $."a b"');
SELECT JSON_VALUE(@row, '$.id'), JSON_VALUE(@row, '$.Tags'), JSON_QUERY(@row, '$.Id'), JSON_QUERY(@row, '$.Tags');
SELECT ISJSON(@row), ISJSON('7'), ISJSON('{"a":1} x'), ISJSON(NULL);
SELECT JSON_QUERY(@row, '$.Tags[1]') AS Tag FOR JSON PATH;
--= 1.50 | true | a/b | NULL
--= NULL | NULL | NULL | ["x", {"on":true}]
--= 1 | 0 | 0 | NULL
--= [{"Tag":{"on":true}}]
GO
SELECT JSON_VALUE('{"a":1}', 'strict $.b');
--! 13608
GO
SELECT JSON_VALUE('{"a":1}', 'a');
--! 13607
GO
SELECT JSON_VALUE('{"a":1', '$.b');
--! 13609
GO

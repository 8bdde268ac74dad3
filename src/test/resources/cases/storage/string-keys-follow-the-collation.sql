-- An index orders its strings as the collation does: case and trailing spaces do not count, and accents only break ties.
CREATE TABLE #Word (Narrow varchar(10) PRIMARY KEY, Wide nvarchar(10) UNIQUE);
INSERT #Word SELECT w, w FROM (VALUES (N'b'), (N'Ab'), (N'éa'), (N'a'), (N'eb'), (N'a b'), (N'a1'), (N'ea')) AS words (w);
SELECT STRING_AGG(Narrow, ',') FROM (SELECT TOP (9) Narrow FROM #Word ORDER BY Narrow) AS sorted;
SELECT STRING_AGG(Wide, ',') FROM (SELECT TOP (9) Wide FROM #Word ORDER BY Wide) AS sorted;
--= a,a b,a1,Ab,b,ea,éa,eb
--= a,a b,a1,Ab,b,ea,éa,eb
GO
INSERT #Word VALUES ('AB  ', N'new');
--! 2627
GO
INSERT #Word VALUES ('new', N'A ');
--! 2627

-- A ranking or analytic function needs an OVER clause; a named window is not modelled.
SELECT ROW_NUMBER() FROM sys.databases;
--! 10753
GO
SELECT LAG(name) FROM sys.databases;
--! 10753
GO
SELECT COUNT(*) OVER w FROM sys.databases WINDOW w AS (ORDER BY name);
--! 40510

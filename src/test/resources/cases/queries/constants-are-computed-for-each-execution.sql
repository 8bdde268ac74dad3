-- An expression of constants is computed once in a statement, again each time the statement runs, and only if it is reached.
CREATE TABLE #Seen (Round int, Depth int);
DECLARE @round int = 0;
WHILE @round < 2
BEGIN
    SET @round += 1;
    BEGIN TRAN;
    INSERT #Seen SELECT @round, 10 * XACT_STATE() + ISNULL(OBJECT_ID('tempdb..#Later') * 0 + 1, 0) FROM (VALUES (1), (2)) AS two (n);
    COMMIT;
    IF @round = 1 CREATE TABLE #Later (Id int);
END;
SELECT Round, Depth FROM #Seen ORDER BY Round;
--= 1 | 10
--= 1 | 10
--= 2 | 11
--= 2 | 11
GO
DECLARE @round int = 0, @depths varchar(10) = '';
WHILE @round < 3
BEGIN
    BEGIN TRAN;
    SELECT @round += 1, @depths += CAST(@@TRANCOUNT + 0 AS varchar(3));
END;
ROLLBACK;
SELECT @depths, CASE WHEN @round = 3 THEN 0 ELSE 1 / 0 END;
--= 123 | 0

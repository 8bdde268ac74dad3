-- A cursor gives its rows one at a time; GOTO may leave a loop but not enter a TRY.
DECLARE @v int, @sum int = 0; DECLARE #c CURSOR FOR SELECT * FROM (VALUES (1), (2), (4)) v (n); OPEN #c; FETCH NEXT FROM #c INTO @v;
WHILE @@FETCH_STATUS = 0 BEGIN SET @sum += @v; FETCH #c INTO @v; END CLOSE #c; SELECT @sum;
--= 7
GO
FETCH #c;
--! 16917
GO
OPEN #c; FETCH LAST FROM #c; DEALLOCATE #c; OPEN #c;
--! 16911
--! 16916
GO
DECLARE @c CURSOR; SET @c = CURSOR SCROLL FOR SELECT 1 UNION ALL SELECT 2; OPEN @c; FETCH LAST FROM @c; FETCH PRIOR FROM @c;
--= 2
--= 1
GO
DECLARE @i int = 0; again: SET @i += 1; IF @i < 3 GOTO again; WHILE 1 = 1 BEGIN GOTO done; END SELECT 0; done: SELECT @i;
--= 3
GO
GOTO nowhere;
--! 133
GO
GOTO inside; BEGIN TRY inside: PRINT 1; END TRY BEGIN CATCH END CATCH
--! 1026
GO

-- Most functions of a number keep its type, so integers lose the fraction.
SELECT ROUND(123.4545, 2), ROUND(150.75, 0, 1), ROUND(748, -2), ROUND(-2.5, 0), ROUND(748.58, -4);
--= 123.4500 | 150.00 | 700 | -3.0 | 0.00
GO
SELECT ROUND(748.58, -3);
--! 8115
GO
SELECT FLOOR(-123.45), CEILING(123.45), CEILING($1.2), FLOOR(2.7e0), ABS(-1.50), ABS(-2e0), SIGN(-3);
--= -124 | 124 | 2.0000 | 2 | 1.50 | 2 | -1
GO
SELECT POWER(2, 10), POWER(2, -1), POWER(2.0, -1), SQRT(16), LOG(8, 2), SQUARE(3), DEGREES(1);
--= 1024 | 0 | 0.5 | 4 | 3 | 9 | 57
GO
SELECT SQRT(-1);
--! 3623
GO
SELECT LOG(0);
--! 3623
GO
SELECT ABS(CAST(-2147483648 AS int));
--! 8115
GO

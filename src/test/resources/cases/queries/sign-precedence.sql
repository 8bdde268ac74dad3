-- A sign binds more loosely than multiplication, so it takes in the rest of a product.
SELECT 100 / -100 * 10, 100 / (-100) * 10, 6 * -3 / 4, 6 * (-3) / 4, 1 - + - 1, -7 % 3;
--= 0 | -10 | 0 | -4 | 2 | -1

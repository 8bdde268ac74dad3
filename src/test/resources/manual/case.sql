SELECT 7 / 2;
--= 3

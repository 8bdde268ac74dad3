-- Text of more than 8,000 characters cannot be converted to a number.
SELECT CAST(REPLICATE(CAST('1' AS varchar(max)), 9000) AS int);
--! 8152

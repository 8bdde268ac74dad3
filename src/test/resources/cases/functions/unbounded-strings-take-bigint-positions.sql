-- Positions and lengths in a varchar(max) are bigint.
DECLARE @text varchar(max) = 'abc';
SELECT SUBSTRING(@text, 2, 9999999999), LEFT(@text, 9999999999), RIGHT(@text, 9999999999), STUFF(@text, 2, 9999999999, 'x');
--= bc | abc | abc | ax

-- FORMATMESSAGE fills the placeholders that RAISERROR has.
SELECT FORMATMESSAGE('%s has %d rows, %03i%%', N'Item', 12, 7), FORMATMESSAGE('[%-4s] %#x', 'a', 255);
SELECT FORMATMESSAGE('%s and %d', NULL), FORMATMESSAGE(NULL, 1);
--= Item has 12 rows, 007% | [a   ] 0xff
--= (null) and (null) | NULL
GO
SELECT FORMATMESSAGE(50001, 'x');
--! 40510
GO

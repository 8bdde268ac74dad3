-- A backslash before a line break leaves both out of a string or binary constant.
SELECT 'a\
b', 0xAB\
CD, 'a\b';
--= ab | 0xABCD | a\b

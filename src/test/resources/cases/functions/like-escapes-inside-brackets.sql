-- The escape character works inside brackets too, where it makes ], ^ and - ordinary characters.
SELECT v FROM (VALUES (']'), ('-'), ('^'), ('!'), ('a'), ('b'), ('c')) AS t (v) WHERE v LIKE '[!^a!-c!]]' ESCAPE '!';
--= ]
--= -
--= ^
--= a
--= c

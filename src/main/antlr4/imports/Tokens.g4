lexer grammar Tokens;

// Reserved words that no rule uses. They must still not pass for names.
OTHER_RESERVED
    : 'BROWSE' | 'BULK' | 'COMPUTE' | 'CONTAINS' | 'CONTAINSTABLE' | 'CURRENT_DATE' | 'CURRENT_TIME' | 'DISTRIBUTED' | 'DUMP'
    | 'ERRLVL' | 'EXIT' | 'EXTERNAL' | 'FREETEXT' | 'FREETEXTTABLE' | 'IDENTITYCOL' | 'KILL' | 'LINENO' | 'LOAD' | 'OFFSETS'
    | 'OPENDATASOURCE' | 'OPENQUERY' | 'OPENROWSET' | 'OPENXML' | 'PIVOT' | 'PLAN' | 'READTEXT' | 'RESTORE' | 'RESTRICT'
    | 'RULE' | 'SETUSER' | 'SHUTDOWN' | 'TABLESAMPLE' | 'TSEQUAL' | 'UNPIVOT' | 'UPDATETEXT' | 'WRITETEXT'
    ;

STRING : 'N'? '\'' (~'\'' | '\'\'')* '\'';
QUOTED_NAME : '[' (~']' | ']]')* ']' | '"' (~'"' | '""')* '"';
HEX : '0X' [0-9A-F]*;
INTEGER : DIGIT+;
DECIMAL : POINTED;
FLOAT : (POINTED | DIGIT+) 'E' [+-]? DIGIT+;
MONEY : '$' (POINTED | DIGIT+);
VARIABLE : '@' NAME_PART+;
PSEUDO_COLUMN : '$' LETTER+;
WORD : (LETTER | '#') NAME_PART*;

// Web pages bring no-break and zero-width spaces along.
SPACE : [ \t\r\n\f\u00A0\u2000-\u200B\u202F\u3000\uFEFF]+ -> skip;
LINE_COMMENT : '--' ~[\r\n]* -> skip;

UNCLOSED_QUOTE : 'N'? '\'' (~'\'' | '\'\'')* | '[' (~']' | ']]')* | '"' (~'"' | '""')*;
// Scanner skips a block comment from here, and lets this token through only if it finds no end.
UNCLOSED_COMMENT : '/*';
STRAY : .;

fragment DIGIT : [0-9];
fragment POINTED : DIGIT+ '.' DIGIT* | '.' DIGIT+;
fragment LETTER options { caseInsensitive = false; } : [A-Za-z_\u00C0-\u1FFF\u3040-\uD7FF];
fragment NAME_PART : LETTER | DIGIT | [@#$];

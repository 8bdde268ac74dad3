parser grammar Names;

name : WORD | QUOTED_NAME | unreservedWord;
nameList : '(' name (',' name)* ')';

// Two dots in a row leave out the schema.
objectName : name (dots+=('.' | '..') name)*;

typeName : (objectName 'VARYING'? | 'DOUBLE' 'PRECISION' | 'NATIONAL' name 'VARYING'?) ('(' (INTEGER (',' INTEGER)? | max='MAX') ')')?;

// Every keyword of the other rules that SQL Server does not reserve.
unreservedWord
    : 'ABSENT' | 'ACTION' | 'AFTER' | 'APPLY' | 'AT' | 'BASE64' | 'BOTH' | 'CAST' | 'CATCH' | 'CHANGES' | 'CHANGETABLE'
    | 'CHANGE_TRACKING' | 'CHANGE_TRACKING_CONTEXT' | 'COMMITTED' | 'CONTAINMENT' | 'DAYS' | 'DELAY' | 'DISABLE'
    | 'DISK' | 'ENABLE' | 'FILEGROUP' | 'FIRST' | 'FOLLOWING' | 'FORCESEEK' | 'GB' | 'GLOBAL' | 'HASH' | 'HASHED'
    | 'HOURS' | 'IIF' | 'IMMEDIATE' | 'INCLUDE' | 'INSTEAD' | 'ISOLATION' | 'JSON' | 'KB' | 'LEADING' | 'LEVEL' | 'LOG'
    | 'LOGIN' | 'LOOP' | 'MARK' | 'MATCHED' | 'MAX' | 'MB' | 'MEMBER' | 'MINUTES' | 'MODIFY' | 'MUST_CHANGE' | 'NEXT'
    | 'NO' | 'NOLOCK' | 'NO_WAIT' | 'OFFSET' | 'ONLY' | 'OUT' | 'OUTPUT' | 'OVERRIDE' | 'PARTITION' | 'PERSISTED'
    | 'PRECEDING' | 'PRECISION' | 'RANGE' | 'READONLY' | 'READUNCOMMITTED' | 'RECOMPILE' | 'REPEATABLE' | 'RETURNS'
    | 'ROLE' | 'ROW' | 'ROWS' | 'SECONDS' | 'SERIALIZABLE' | 'SERVER' | 'SNAPSHOT' | 'SOURCE' | 'SPARSE' | 'TARGET'
    | 'TB' | 'TEXTIMAGE_ON' | 'THROW' | 'TIES' | 'TIME' | 'TRAILING' | 'TRIM' | 'TRY' | 'TRY_CAST' | 'TYPE'
    | 'UNBOUNDED' | 'UNCOMMITTED' | 'USING' | 'VALUE' | 'VERSION' | 'WINDOWS' | 'WITHIN' | 'WITHOUT' | 'WORK' | 'XML'
    | 'XSINIL' | 'ZONE'
    ;

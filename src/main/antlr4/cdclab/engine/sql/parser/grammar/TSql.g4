// One batch of T-SQL. Semicolons are optional and line breaks mean nothing, so only these rules show where a statement ends.
grammar TSql;

options { caseInsensitive = true; }

import Names, Expressions, Queries, Changes, Definitions, Modules, Procedural, Administration, Security, Tokens;

// EXEC may be left out before the first statement.
batch : ';'* (statement* | procedureCall ';'* statement*) EOF;

// What the catalog keeps as text.
storedExpression : expression EOF;
storedCondition : condition EOF;

// What sp_executesql declares.
parameterList : parameters? EOF;

statement : command ';'*;

command
    : dataCommand
    | definitionCommand
    | moduleCommand
    | proceduralCommand
    | cursorCommand
    | administrationCommand
    | securityCommand
    ;

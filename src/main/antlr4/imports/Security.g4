// Logins, users, roles and permissions.
parser grammar Security;

securityCommand
    : 'CREATE' 'LOGIN' name ('WITH' loginOptions | 'FROM' 'WINDOWS' ('WITH' optionSequence)?)                  # createLogin
    | 'ALTER' 'LOGIN' name (verb=('ENABLE' | 'DISABLE') | 'WITH' loginOptions)                                 # alterLogin
    | 'CREATE' 'USER' name (('FOR' | 'FROM') 'LOGIN' login=name | loginless='WITHOUT' 'LOGIN')? ('WITH' optionSequence)? # createUser
    | 'ALTER' 'USER' name 'WITH' optionSequence                                                                # alterUser
    | 'CREATE' 'ROLE' name ('AUTHORIZATION' name)?                                                             # createRole
    | 'ALTER' server='SERVER'? 'ROLE' name verb=('ADD' | 'DROP') 'MEMBER' name                                 # alterRole
    | 'DROP' kind=('LOGIN' | 'USER' | 'ROLE') ifExists? name                                                   # dropPrincipal
    | verb=('GRANT' | 'DENY' | 'REVOKE') permission (',' permission)* ('ON' securable nameList?)? ('TO' | 'FROM')
        grantee (',' grantee)* ('WITH' grantOption='GRANT' 'OPTION' | 'CASCADE')? ('AS' name)?                 # changePermissions
    | 'ALTER' 'AUTHORIZATION' 'ON' securable 'TO' name                                                         # alterAuthorization
    | ('EXEC' | 'EXECUTE') 'AS' kind=('USER' | 'LOGIN') '=' argumentValue                                      # executeAs
    | 'REVERT'                                                                                                 # revert
    ;

loginOptions : option ('MUST_CHANGE' | 'HASHED')* (',' option)*;

permission : permissionWord+ nameList?;
permissionWord
    : name | 'SELECT' | 'INSERT' | 'UPDATE' | 'DELETE' | 'EXEC' | 'EXECUTE' | 'REFERENCES' | 'ALTER' | 'CREATE' | 'VIEW' | 'ALL'
    | 'ANY' | 'DATABASE' | 'TABLE' | 'SCHEMA' | 'PROCEDURE' | 'FUNCTION' | 'USER' | 'BACKUP' | 'CHECKPOINT'
    ;
securable : (securableClass '::')? objectName;
securableClass : name | 'SCHEMA' | 'DATABASE' | 'USER';
grantee : name | 'PUBLIC';

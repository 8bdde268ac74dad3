package cdclab.engine;

import cdclab.engine.sql.admin.DatabaseStatements;
import cdclab.engine.sql.ddl.DefinitionStatements;
import cdclab.engine.sql.ddl.ModuleDefinitions;
import cdclab.engine.sql.dml.DataStatements;
import cdclab.engine.sql.execution.Language;
import cdclab.engine.sql.procedural.CursorStatements;
import cdclab.engine.sql.procedural.SessionStatements;
import cdclab.engine.sql.security.SecurityStatements;
import cdclab.engine.system.SystemObjects;

/** Puts the families of statements and the system objects together into T-SQL. */
final class Dialect {
    private Dialect() {}

    static Language language() {
        Language language = new Language(new SystemObjects());
        SessionStatements.register(language);
        DataStatements.register(language);
        DefinitionStatements.register(language);
        ModuleDefinitions.register(language);
        CursorStatements.register(language);
        DatabaseStatements.register(language);
        SecurityStatements.register(language);
        return language;
    }
}

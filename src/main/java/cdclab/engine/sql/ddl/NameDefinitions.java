package cdclab.engine.sql.ddl;

import cdclab.engine.core.SqlError;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.query.Types;
import cdclab.engine.sql.runtime.Synonym;
import cdclab.engine.sql.security.Impersonation;
import cdclab.engine.sql.syntax.DefinitionCommand.CreateSchema;
import cdclab.engine.sql.syntax.DefinitionCommand.CreateSynonym;
import cdclab.engine.sql.syntax.DefinitionCommand.CreateType;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.SchemaEditor;
import cdclab.engine.storage.catalog.AliasType;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Securable;

/** CREATE of what is little more than a name: a schema, an alias type or a synonym. */
final class NameDefinitions {
    private NameDefinitions() {}

    static void createSchema(CreateSchema create, Site site) {
        Database database = site.context().database();
        if (database.catalog().find(Schema.class, create.name()).isPresent()) {
            throw DdlErrors.NAME_TAKEN.raise(create.name());
        }
        site.context().atomically("CREATE SCHEMA", transaction -> {
            Schema schema = new SchemaEditor(database, transaction).createSchema(create.name());
            Principals.of(database)
                    .transfer(
                            transaction,
                            Securable.of(schema),
                            Impersonation.ownerOfNew(create.owner(), site.context()));
        });
    }

    static void createType(CreateType create, Site site) {
        Database database = site.context().database();
        String schema = site.context().objects().schemaForNew(create.name());
        if (database.catalog().find(Schema.class, schema).isEmpty()) {
            throw DdlErrors.NO_SUCH_SCHEMA.raise(schema);
        }
        if (AliasType.find(database.catalog(), schema, create.name().name()).isPresent()) {
            throw DdlErrors.TYPE_TAKEN.raise(create.name());
        }
        AliasType type = new AliasType(
                database.counters().nextObjectId(),
                schema,
                create.name().name(),
                Types.declared(create.base(), database),
                create.nullable());
        site.context().atomically("CREATE TYPE", transaction -> new SchemaEditor(database, transaction).create(type));
    }

    static void createSynonym(CreateSynonym create, Site site) {
        Database database = site.context().database();
        if (create.name().database().isPresent()) {
            throw ModuleDefinitions.NAMES_DATABASE.raise("SYNONYM");
        }
        if (site.language()
                .system()
                .resolve(
                        Builtin.class,
                        create.base(),
                        site.context().objects().databaseOf(create.base()).orElse(database))
                .isPresent()) {
            throw SqlError.NOT_SUPPORTED.raise("a synonym for a system object");
        }
        Synonym synonym = new Synonym(
                database.counters().nextObjectId(),
                DefinitionStatements.schemaForNew(
                        database, create.name(), site.context().objects()),
                create.name().name(),
                database.clock().nowAsDatetime(),
                create.base());
        site.context()
                .atomically("CREATE SYNONYM", transaction -> new SchemaEditor(database, transaction).create(synonym));
    }
}

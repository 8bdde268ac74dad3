package cdclab.engine.sql.security;

import cdclab.engine.sql.builtin.SystemCatalog;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.syntax.SecurityCommand.ChangeOwner;
import cdclab.engine.sql.syntax.SecurityCommand.PrincipalWord;
import cdclab.engine.sql.syntax.SecurityCommand.SecurableName;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.security.Permission;
import cdclab.engine.storage.security.Principal;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Securable;
import java.util.Locale;
import java.util.Optional;

/** ALTER AUTHORIZATION. */
public record Owners(Context context, Database database) {
    public void giveDatabaseTo(String loginName) {
        Principals users = Principals.of(database);
        Principal login = new Accounts(context, database)
                .find(PrincipalWord.LOGIN, loginName)
                .filter(found -> context.rightsIn(database).has(Permission.IMPERSONATE, Securable.of(found)))
                .orElseThrow(() -> SecurityErrors.MISSING.raise("find", "principal", loginName));
        if (database.isSystem() && database.id() != Storage.MSDB_ID) {
            throw SecurityErrors.SYSTEM_DATABASE_OWNER.raise();
        }
        if (users.withSid(login.sid())
                .filter(user -> user.number() != Principals.OWNER)
                .isPresent()) {
            throw SecurityErrors.OWNER_IS_USER.raise();
        }
        context.atomically(
                "ALTER AUTHORIZATION",
                transaction -> users.store(transaction, users.owner().withSid(login.sid())));
    }

    void change(ChangeOwner change, SystemCatalog system) {
        SecurableName name = change.securable();
        if (name.securableClass().equals("DATABASE")) {
            Database target = context.server()
                    .storage()
                    .find(name.name().name())
                    .filter(found -> context.rightsIn(found).has(Permission.TAKE_OWNERSHIP, Securable.DATABASE))
                    .orElseThrow(() -> SecurityErrors.MISSING.raise("find", "database", name.name()));
            new Owners(context, target)
                    .giveDatabaseTo(change.owner().orElseThrow(() -> SecurityErrors.UNKNOWN_WORD.raise("SCHEMA")));
            return;
        }
        Securable securable = new Securables(context, database, system).required(name);
        boolean isBuiltIn = !securable.builtinName().isEmpty() || securable.id() < 0;
        if (isBuiltIn || securable.kind().isOfServer()) {
            throw SecurityErrors.BUILT_IN.raise(
                    "alter",
                    name.securableClass().toLowerCase(Locale.ROOT),
                    name.name().name());
        }
        if (!context.rightsIn(database).has(Permission.TAKE_OWNERSHIP, securable)) {
            throw SecurityErrors.NOT_ALLOWED.raise();
        }
        Principals users = Principals.of(database);
        Optional<Principal> owner = change.owner()
                .map(user ->
                        users.find(user).orElseThrow(() -> SecurityErrors.MISSING.raise("find", "principal", user)));
        context.atomically("ALTER AUTHORIZATION", transaction -> {
            users.transfer(transaction, securable, owner);
            // What the old owner granted does not bind the new one.
            users.all()
                    .forEach(user -> users.store(
                            transaction,
                            user.without(grant -> grant.securable().whole().equals(securable))));
        });
    }
}

package cdclab.engine.sql.security;

import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.syntax.Option;
import cdclab.engine.sql.syntax.SecurityCommand.AlterPrincipal;
import cdclab.engine.sql.syntax.SecurityCommand.ChangeMembership;
import cdclab.engine.sql.syntax.SecurityCommand.CreateLogin;
import cdclab.engine.sql.syntax.SecurityCommand.CreateRole;
import cdclab.engine.sql.syntax.SecurityCommand.CreateUser;
import cdclab.engine.sql.syntax.SecurityCommand.DropPrincipal;
import cdclab.engine.sql.syntax.SecurityCommand.PrincipalWord;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.SqlModule;
import cdclab.engine.storage.security.FixedRole;
import cdclab.engine.storage.security.Permission;
import cdclab.engine.storage.security.Principal;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Rights;
import cdclab.engine.storage.security.Securable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Creates, changes and drops logins, users and roles, for the statements and for the old system procedures. */
public record Accounts(Context context, Database database) {
    private static final Set<String> LOGIN_SETTINGS = Set.of(
            Principal.DEFAULT_DATABASE, Principal.DISABLED, "DEFAULT_LANGUAGE", "CHECK_POLICY", "CHECK_EXPIRATION");

    /** Empty if the name is that of another kind of principal. */
    public Optional<Principal> find(PrincipalWord word, String name) {
        return scopeOf(word).find(name).filter(found -> found.isRole() == word.isRole());
    }

    public void createLogin(CreateLogin create) {
        require(Permission.ALTER_ANY_LOGIN, Securable.SERVER);
        Principal login = fresh(
                PrincipalWord.LOGIN,
                create.name(),
                create.isWindows() ? Principal.Kind.WINDOWS_LOGIN : Principal.Kind.SQL_LOGIN);
        store("CREATE LOGIN", PrincipalWord.LOGIN, configured(PrincipalWord.LOGIN, login, create.options()));
    }

    public void createUser(CreateUser create) {
        require(Permission.ALTER_ANY_USER, Securable.DATABASE);
        if (Option.find(create.options(), "PASSWORD").isPresent()) {
            throw SecurityErrors.NOT_CONTAINED.raise();
        }
        Optional<Principal> login = create.login().map(this::loginNamed);
        boolean isWindows = login.filter(found -> found.kind() == Principal.Kind.WINDOWS_LOGIN)
                .isPresent();
        Principal user = fresh(
                PrincipalWord.USER, create.name(), isWindows ? Principal.Kind.WINDOWS_USER : Principal.Kind.SQL_USER);
        Principal tied = login.map(found -> tiedTo(found, user)).orElse(user.with(Principal.WITHOUT_LOGIN, "ON"));
        store("CREATE USER", PrincipalWord.USER, configured(PrincipalWord.USER, tied, create.options()));
    }

    public void createRole(CreateRole create) {
        boolean isOfServer = create.word().isOfServer();
        require(
                isOfServer ? Permission.ALTER_ANY_SERVER_ROLE : Permission.CREATE_ROLE,
                isOfServer ? Securable.SERVER : Securable.DATABASE);
        Principals scope = scopeOf(create.word());
        Principal role = fresh(
                create.word(), create.name(), isOfServer ? Principal.Kind.SERVER_ROLE : Principal.Kind.DATABASE_ROLE);
        Optional<Principal> owner = create.owner()
                .map(name -> scope.find(name)
                        .orElseThrow(() -> SecurityErrors.MISSING.raise("find", isOfServer ? "login" : "user", name)))
                .or(() -> isOfServer ? rights().login() : rights().user());
        context.atomically("CREATE ROLE", transaction -> {
            scope.store(transaction, role);
            scope.transfer(transaction, Securable.of(role), owner.filter(found -> found.number() != Principals.OWNER));
        });
    }

    public void alter(AlterPrincipal alter) {
        Principal principal = manageable(alter.word(), alter.name(), "alter");
        if (scopeOf(alter.word()).isBuiltIn(principal) && alter.word() != PrincipalWord.LOGIN) {
            throw SecurityErrors.BUILT_IN.raise("alter", alter.word(), principal.name());
        }
        store("ALTER " + alter.word().name(), alter.word(), configured(alter.word(), principal, alter.options()));
    }

    public void drop(DropPrincipal drop) {
        if (drop.ifExists() && find(drop.word(), drop.name()).isEmpty()) {
            return;
        }
        Principals scope = scopeOf(drop.word());
        Principal principal = manageable(drop.word(), drop.name(), "drop");
        if (scope.isBuiltIn(principal)) {
            throw SecurityErrors.BUILT_IN.raise("drop", drop.word(), principal.name());
        }
        requireUnneeded(scope, principal);
        context.atomically("DROP " + drop.word().name(), transaction -> scope.drop(transaction, principal));
    }

    public void changeMembership(ChangeMembership change) {
        Principals scope = scopeOf(change.word());
        Principal role = manageable(change.word(), change.role(), "alter");
        Principal member = scope.find(change.member())
                .orElseThrow(() -> SecurityErrors.MISSING.raise(
                        change.adds() ? "add" : "drop",
                        scope.isOfServer() ? "server principal" : "principal",
                        change.member()));
        if (scope.isPublic(role)) {
            throw SecurityErrors.PUBLIC_MEMBERSHIP.raise();
        }
        if (member.number() == Principals.OWNER
                || scope.isPublic(member)
                || FixedRole.of(member).isPresent()) {
            throw SecurityErrors.SPECIAL_PRINCIPAL.raise(member.name());
        }
        if (change.adds() && scope.withRoles(role).contains(member)) {
            throw SecurityErrors.ROLE_IN_ITSELF.raise();
        }
        store("ALTER ROLE", change.word(), member.inRole(role.number(), change.adds()));
    }

    private void requireUnneeded(Principals scope, Principal principal) {
        if (scope.all().stream().anyMatch(member -> member.roles().contains(principal.number()))) {
            throw SecurityErrors.ROLE_HAS_MEMBERS.raise();
        }
        if (scope.isOfServer()
                && context.server().storage().databases().stream()
                        .anyMatch(owned -> Principals.of(owned).owner().sid() == principal.sid())) {
            throw SecurityErrors.OWNS_DATABASE.raise(principal.name());
        }
        if (!scope.isOfServer()
                && database.catalog().all(SqlModule.class).stream()
                        .anyMatch(module -> module.runsAs().equals(OptionalInt.of(principal.number())))) {
            throw SecurityErrors.RUNS_MODULES.raise();
        }
        for (Securable owned : principal.owned()) {
            if (owned.existsIn(database.catalog())) {
                throw switch (owned.kind()) {
                    case SCHEMA -> SecurityErrors.STILL_OWNS.raise();
                    case OBJECT_OR_COLUMN -> SecurityErrors.OWNS_OBJECTS.raise();
                    default -> SecurityErrors.OWNS_ROLE.raise();
                };
            }
        }
    }

    private Principal configured(PrincipalWord word, Principal principal, List<Option> options) {
        Principal changed = principal;
        for (Option option : options) {
            String value = option.value().orElse("");
            boolean isLogin = word == PrincipalWord.LOGIN;
            if (option.name().equals("NAME")) {
                if (!Collation.same(value, principal.name())) {
                    requireFree(word, value);
                }
                changed = changed.renamed(value);
            } else if (word == PrincipalWord.USER && option.name().equals("LOGIN")) {
                changed = tiedTo(loginNamed(value), changed);
            } else if (isLogin
                    ? LOGIN_SETTINGS.contains(option.name())
                    : word == PrincipalWord.USER && option.name().equals(Principal.DEFAULT_SCHEMA)) {
                changed = changed.with(option.name(), value);
            } else if (!(isLogin && option.name().equals("PASSWORD"))) {
                throw SqlError.NOT_SUPPORTED.raise(word.name() + " WITH " + option.name());
            }
        }
        return changed;
    }

    private Principal tiedTo(Principal login, Principal user) {
        if (login.sid() == Principals.OWNER) {
            throw SecurityErrors.SPECIAL_PRINCIPAL.raise(login.name());
        }
        Optional<Principal> other =
                Principals.of(database).withSid(login.sid()).filter(found -> found.number() != user.number());
        if (other.isPresent()) {
            throw SecurityErrors.LOGIN_HAS_USER.raise(other.get().name());
        }
        return user.withSid(login.sid());
    }

    private Principal loginNamed(String name) {
        return find(PrincipalWord.LOGIN, name).orElseThrow(() -> SecurityErrors.NOT_A_LOGIN.raise(name));
    }

    private Principal manageable(PrincipalWord word, String name, String verb) {
        return find(word, name)
                .filter(found -> mayManage(word, found))
                .orElseThrow(() -> SecurityErrors.MISSING.raise(verb, word, name));
    }

    /** ALTER ANY ROLE does not reach the fixed roles, or it would lead to every other permission. */
    private boolean mayManage(PrincipalWord word, Principal principal) {
        Rights rights = rights();
        if (FixedRole.of(principal).isPresent()) {
            return word.isOfServer() ? rights.isSysadmin() || rights.actsAs(principal) : rights.isDbOwner();
        }
        Permission overAll = switch (word) {
            case LOGIN -> Permission.ALTER_ANY_LOGIN;
            case USER -> Permission.ALTER_ANY_USER;
            case ROLE -> Permission.ALTER_ANY_ROLE;
            case SERVER_ROLE -> Permission.ALTER_ANY_SERVER_ROLE;
        };
        return rights.has(overAll, word.isOfServer() ? Securable.SERVER : Securable.DATABASE)
                || rights.has(Permission.ALTER, Securable.of(principal));
    }

    private Principal fresh(PrincipalWord word, String name, Principal.Kind kind) {
        requireFree(word, name);
        return scopeOf(word).newPrincipal(name, kind);
    }

    private void requireFree(PrincipalWord word, String name) {
        if (scopeOf(word).find(name).isPresent()) {
            throw (word.isOfServer() ? SecurityErrors.LOGIN_EXISTS : SecurityErrors.USER_EXISTS).raise(name);
        }
    }

    private void require(Permission permission, Securable securable) {
        if (!rights().has(permission, securable)) {
            throw SecurityErrors.NOT_ALLOWED.raise();
        }
    }

    private void store(String transactionName, PrincipalWord word, Principal principal) {
        context.atomically(transactionName, transaction -> scopeOf(word).store(transaction, principal));
    }

    private Rights rights() {
        return context.rightsIn(database);
    }

    private Principals scopeOf(PrincipalWord word) {
        return word.isOfServer() ? Principals.ofServer(context.server().storage()) : Principals.of(database);
    }
}

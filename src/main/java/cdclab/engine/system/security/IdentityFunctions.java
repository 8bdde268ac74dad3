package cdclab.engine.system.security;

import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.core.SqlType.SYSNAME;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.storage.catalog.Schema;
import cdclab.engine.storage.security.Principal;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Sids;
import java.util.List;
import java.util.Optional;

/** Functions that tell who the session is, and turn names into ids and back. */
final class IdentityFunctions {
    private static final String USER = "The current database user.";
    private static final String LOGIN = "The current login.";

    private IdentityFunctions() {}

    static List<Builtin> all() {
        return List.of(
                named("CURRENT_USER").describedAs(USER).returns(SYSNAME, IdentityFunctions::userName),
                named("SESSION_USER").describedAs(USER).returns(SYSNAME, IdentityFunctions::userName),
                named("USER").describedAs(USER).returns(SYSNAME, IdentityFunctions::userName),
                named("SYSTEM_USER").describedAs(LOGIN).returns(SYSNAME, IdentityFunctions::loginName),
                named("ORIGINAL_LOGIN")
                        .describedAs("The login that opened the connection, whatever EXECUTE AS has done since.")
                        .returns(SYSNAME, call -> Value.of(logins(call).owner().name())),
                named("USER_NAME")
                        .describedAs("The name of a database user or role, or of the current user.")
                        .optional("id", INT)
                        .returns(
                                SYSNAME,
                                call -> call.get(0).isNull()
                                        ? userName(call)
                                        : nameOf(users(call).find(call.get(0).asInt()))),
                userId("USER_ID"),
                userId("DATABASE_PRINCIPAL_ID"),
                named("SUSER_NAME")
                        .describedAs("The name of the login with an id, or of the current one.")
                        .optional("id", INT)
                        .returns(
                                SYSNAME,
                                call -> call.get(0).isNull()
                                        ? loginName(call)
                                        : nameOf(logins(call).find(call.get(0).asInt()))),
                named("SUSER_SNAME")
                        .describedAs("The name of the login with a SID, or of the current one.")
                        .optional("sid", Sids.TYPE)
                        .returns(
                                SYSNAME,
                                call -> call.get(0).isNull()
                                        ? loginName(call)
                                        : nameOf(logins(call).all().stream()
                                                .filter(login ->
                                                        Sids.of(login.sid()).equals(call.get(0)))
                                                .findFirst())),
                named("SUSER_ID")
                        .describedAs("The id of a login, or of the current one.")
                        .optional("login", SYSNAME)
                        .returns(INT, call -> numberOf(loginOf(call))),
                named("SUSER_SID")
                        .describedAs("The SID of a login, or of the current one.")
                        .optional("login", SYSNAME)
                        .returns(
                                Sids.TYPE,
                                call -> loginOf(call)
                                        .map(login -> Sids.of(login.sid()))
                                        .orElse(Value.NULL)));
    }

    private static Builtin userId(String name) {
        return named(name)
                .describedAs("The id of a database user or role, or of the current user.")
                .optional("name", SYSNAME)
                .returns(
                        INT,
                        call -> numberOf(
                                call.get(0).isNull()
                                        ? call.rights().user()
                                        : users(call).find(call.get(0).asText())));
    }

    /** Triggers and defaults call these for every row, so sa's answers come without working out its rights. */
    private static Value userName(Call call) {
        return call.session().identity().isSa()
                ? Value.of(Schema.DEFAULT)
                : nameOf(call.rights().user());
    }

    private static Value loginName(Call call) {
        return Value.of(
                call.session().identity().isSa()
                        ? logins(call).owner().name()
                        : call.rights().loginName());
    }

    private static Optional<Principal> loginOf(Call call) {
        return call.get(0).isNull()
                ? call.rights().login()
                : logins(call).find(call.get(0).asText());
    }

    private static Value nameOf(Optional<Principal> principal) {
        return Value.of(principal.map(Principal::name).orElse(null));
    }

    private static Value numberOf(Optional<Principal> principal) {
        return principal.map(found -> Value.of(found.number())).orElse(Value.NULL);
    }

    private static Principals users(Call call) {
        return Principals.of(call.database());
    }

    private static Principals logins(Call call) {
        return Principals.ofServer(call.server().storage());
    }
}

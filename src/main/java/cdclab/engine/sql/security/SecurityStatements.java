package cdclab.engine.sql.security;

import cdclab.engine.core.SqlType;
import cdclab.engine.sql.execution.Action;
import cdclab.engine.sql.execution.Language;
import cdclab.engine.sql.execution.Site;
import cdclab.engine.sql.plan.Coercion;
import cdclab.engine.sql.plan.Scalar;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.syntax.Command;
import cdclab.engine.sql.syntax.SecurityCommand.AlterPrincipal;
import cdclab.engine.sql.syntax.SecurityCommand.ChangeMembership;
import cdclab.engine.sql.syntax.SecurityCommand.ChangeOwner;
import cdclab.engine.sql.syntax.SecurityCommand.ChangePermissions;
import cdclab.engine.sql.syntax.SecurityCommand.CreateLogin;
import cdclab.engine.sql.syntax.SecurityCommand.CreateRole;
import cdclab.engine.sql.syntax.SecurityCommand.CreateUser;
import cdclab.engine.sql.syntax.SecurityCommand.DropPrincipal;
import cdclab.engine.sql.syntax.SecurityCommand.Impersonate;
import cdclab.engine.sql.syntax.SecurityCommand.Revert;
import cdclab.engine.sql.syntax.SessionCommand.Use;
import java.util.Objects;

/** Registers the security statements, and the rules on who may define what. */
public final class SecurityStatements {
    private SecurityStatements() {}

    public static void register(Language language) {
        language.immediate(CreateLogin.class, (create, site) -> accounts(site).createLogin(create))
                .immediate(CreateUser.class, (create, site) -> accounts(site).createUser(create))
                .immediate(CreateRole.class, (create, site) -> accounts(site).createRole(create))
                .immediate(AlterPrincipal.class, (alter, site) -> accounts(site).alter(alter))
                .immediate(DropPrincipal.class, (drop, site) -> accounts(site).drop(drop))
                .immediate(
                        ChangeMembership.class, (change, site) -> accounts(site).changeMembership(change))
                .immediate(ChangePermissions.class, (change, site) -> new PermissionChange(site, change).run())
                .immediate(
                        ChangeOwner.class,
                        (change, site) -> new Owners(
                                        site.context(), site.context().database())
                                .change(change, site.language().system()))
                .bound(Impersonate.class, SecurityStatements::impersonate)
                .immediate(Revert.class, (revert, site) -> Impersonation.revert(site.session()))
                .guardedBy(SecurityStatements::requireEntry)
                .guardedBy((command, context) -> new DefinitionRules(context).require(command));
    }

    private static Accounts accounts(Site site) {
        return new Accounts(site.context(), site.context().database());
    }

    private static Action impersonate(Impersonate command, Site site) {
        Scalar name = Coercion.to(SqlType.SYSNAME, site.binder().scope().scalar(command.name()));
        return frame -> {
            Impersonation.begin(
                    command.word(),
                    Objects.requireNonNullElse(name.evaluate(frame).asTextOrNull(), ""),
                    site.context());
            site.session().setRowCount(0);
        };
    }

    private static void requireEntry(Command command, Context context) {
        if (command instanceof Use use) {
            context.server().storage().find(use.database()).ifPresent(context::enter);
        }
    }
}

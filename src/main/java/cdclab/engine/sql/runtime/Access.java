package cdclab.engine.sql.runtime;

import cdclab.engine.core.SqlException;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.SchemaObject;
import cdclab.engine.storage.catalog.SqlModule;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.security.Denials;
import cdclab.engine.storage.security.Permission;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Rights;
import cdclab.engine.storage.security.Securable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * One permission that a statement needs on an object.
 *
 * @param via the module in which the object is named
 */
public record Access(Permission permission, Located<? extends SchemaObject> target, Optional<Located<SqlModule>> via) {
    /** As the running module, if any, names it. */
    public static Access here(Context context, Permission permission, Located<? extends SchemaObject> target) {
        return new Access(
                permission,
                target,
                context.session().module().map(module -> new Located<>(context.database(), module)));
    }

    /** Raises 916, 229 or 230. Naming no columns asks for them all. */
    public void require(Context context, Collection<Integer> columnIds) {
        Database database = target.database();
        SchemaObject object = target.object();
        if (context.session().identity().isSa() || object.name().startsWith("#") || isChained()) {
            return;
        }
        Rights rights = context.enter(database);
        Securable securable = Securable.of(object);
        if (!(object instanceof Table table && permission.appliesToColumns())) {
            if (!rights.has(permission, securable)) {
                throw Denials.onObject(permission, database.name(), object.schema(), object.name());
            }
            return;
        }
        List<Column> refused = table.columns().stream()
                .filter(column -> !rights.has(permission, securable.column(column.id())))
                .toList();
        if (refused.size() == table.columns().size()) {
            throw Denials.onObject(permission, database.name(), object.schema(), object.name());
        }
        SqlException errors = null;
        for (int i = refused.size() - 1; i >= 0; i--) {
            if (columnIds.isEmpty() || columnIds.contains(refused.get(i).id())) {
                SqlException error = Denials.onColumn(permission, database, table, refused.get(i));
                errors = errors == null ? error : error.followedBy(errors);
            }
        }
        if (errors != null) {
            throw errors;
        }
    }

    /** Nothing is checked from a module to an object of the same owner in the same database. */
    private boolean isChained() {
        Principals users = Principals.of(target.database());
        return permission != Permission.VIEW_CHANGE_TRACKING
                && via.filter(module -> module.database().equals(target.database()))
                        .filter(module -> users.ownerOf(Securable.of(module.object()))
                                .equals(users.ownerOf(Securable.of(target.object()))))
                        .isPresent();
    }
}

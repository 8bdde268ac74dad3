package cdclab.engine.system.cdc;

import cdclab.engine.cdc.CaptureInstance;
import cdclab.engine.cdc.CdcCatalog;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.security.Permission;
import cdclab.engine.storage.security.Principals;
import cdclab.engine.storage.security.Rights;
import cdclab.engine.storage.security.Securable;
import java.util.Optional;

/** Who may read a capture instance: a db_owner, or whoever has SELECT on all its source columns and is in its gating role. */
final class Gate {
    private Gate() {}

    static boolean admits(Call call, CaptureInstance instance) {
        return objection(call, instance).isEmpty();
    }

    /** In plain words, what the session lacks. */
    static Optional<String> objection(Call call, CaptureInstance instance) {
        if (call.session().identity().isSa()) {
            return Optional.empty();
        }
        Rights rights = call.context().enter(call.database());
        if (rights.isDbOwner()) {
            return Optional.empty();
        }
        Optional<Table> source = call.database().catalog().find(Table.class, instance.sourceTableId());
        boolean readsSource = source.filter(table -> new CdcCatalog(call.database())
                        .columnsOf(instance).stream()
                                .allMatch(column -> rights.has(
                                        Permission.SELECT, Securable.of(table).column(column.sourceColumnId()))))
                .isPresent();
        if (!readsSource) {
            return Optional.of("Reading changes takes SELECT on every captured column of the source table.");
        }
        return instance.roleName()
                .filter(role -> Principals.of(call.database())
                        .find(role)
                        .filter(rights::actsAs)
                        .isEmpty())
                .map(role -> "This instance is gated: only members of the role " + role + " may read it.");
    }
}

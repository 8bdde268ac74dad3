package cdclab.engine.sql.dml;

import cdclab.engine.core.Slice;
import cdclab.engine.core.Value;
import cdclab.engine.sql.plan.Frame;
import cdclab.engine.sql.plan.Operator;
import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.query.From;
import cdclab.engine.sql.query.Lineage;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.syntax.ObjectName;
import cdclab.engine.sql.syntax.TableSource.NamedTable;
import cdclab.engine.storage.catalog.SqlModule;
import cdclab.engine.storage.catalog.Table;
import cdclab.engine.storage.row.Field;
import cdclab.engine.storage.row.RowBuilder;
import cdclab.engine.storage.row.RowLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A view's WITH CHECK OPTION: a row that is written through it must still be seen through it. */
final class CheckOption {
    private final RowLayout layout;
    private final Optional<Field> uniquifier;
    private final Operator rows;
    private final List<Lineage.Base> bases;

    CheckOption(Binder binder, Located<SqlModule> view, Table table) {
        layout = table.layout();
        uniquifier = layout.find(Field.LOCATOR).filter(Field::isVariable);
        ObjectName name = new ObjectName(
                Optional.of(view.database().name()),
                Optional.of(view.object().schema()),
                view.object().name());
        From from = From.toChange(new NamedTable(name, Optional.empty(), List.of()), binder.scope());
        rows = from.rows(Optional.empty());
        bases = from.sources().get(0).lineage().bases().stream()
                .filter(base -> base.table().object().equals(table))
                .toList();
    }

    void require(Frame frame, List<byte[]> written) {
        Set<Value> unseen = written.stream().map(this::contentOf).collect(Collectors.toCollection(HashSet::new));
        rows.forEach(frame, () -> {
            for (Lineage.Base base : bases) {
                Slice seen = base.rowIn(frame);
                if (seen != null) {
                    unseen.remove(contentOf(seen.bytes()));
                }
            }
        });
        if (!bases.isEmpty() && !unseen.isEmpty()) {
            throw DmlErrors.OUTSIDE_VIEW.raise();
        }
    }

    /** Without the uniquifier, which a row gains or loses as it is written under a new key. */
    private Value contentOf(byte[] row) {
        return Value.ofRow(uniquifier
                .filter(field -> field.lengthIn(row) > 0)
                .map(field -> new RowBuilder(layout).load(row).setNull(field).build())
                .orElse(row));
    }
}

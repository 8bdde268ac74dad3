package cdclab.engine.system.catalog;

import cdclab.engine.sql.builtin.Call;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.catalog.Constraint;
import cdclab.engine.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A column, index or constraint, with the table and database that it belongs to. */
record TablePart<T>(Database database, Table table, T part) {
    /** One piece of a part, such as a column of a key; positions count from 1. */
    record Numbered<T, P>(TablePart<T> owner, int position, P piece) {}

    static <T> List<TablePart<T>> allIn(Call call, Function<Table, List<T>> parts) {
        return call.visible(Table.class).stream()
                .flatMap(
                        table -> parts.apply(table).stream().map(part -> new TablePart<>(call.database(), table, part)))
                .toList();
    }

    static List<TablePart<Constraint>> constraints(Call call, Class<? extends Constraint.Rule> kind) {
        return allIn(
                call,
                table -> table.constraints().stream()
                        .filter(constraint -> kind.isInstance(constraint.rule()))
                        .toList());
    }

    static <T, P> List<Numbered<T, P>> piecesOf(List<TablePart<T>> owners, Function<TablePart<T>, List<P>> pieces) {
        List<Numbered<T, P>> numbered = new ArrayList<>();
        for (TablePart<T> owner : owners) {
            int position = 0;
            for (P piece : pieces.apply(owner)) {
                numbered.add(new Numbered<>(owner, ++position, piece));
            }
        }
        return numbered;
    }
}

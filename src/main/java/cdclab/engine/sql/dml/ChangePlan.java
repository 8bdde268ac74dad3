package cdclab.engine.sql.dml;

import cdclab.engine.storage.catalog.Column;
import cdclab.engine.storage.catalog.SqlModule;
import cdclab.engine.storage.catalog.Table;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a statement may do to its table.
 *
 * @param verb as error messages and the log name the statement
 * @param writtenColumns for each kind of change that it can make, the ids of the columns that it sets
 */
record ChangePlan(String verb, Map<SqlModule.Event, Set<Integer>> writtenColumns, Optional<NewRows> newRows) {
    static ChangePlan inserting(NewRows newRows, Table table) {
        return new ChangePlan("INSERT", Map.of(SqlModule.Event.INSERT, allColumnsOf(table)), Optional.of(newRows));
    }

    static ChangePlan updating(String verb, Set<Integer> columnIds) {
        return new ChangePlan(verb, Map.of(SqlModule.Event.UPDATE, columnIds), Optional.empty());
    }

    static ChangePlan deleting() {
        return new ChangePlan("DELETE", Map.of(SqlModule.Event.DELETE, Set.of()), Optional.empty());
    }

    static Set<Integer> allColumnsOf(Table table) {
        return table.columns().stream().map(Column::id).collect(Collectors.toSet());
    }

    boolean includes(SqlModule.Event event) {
        return writtenColumns.containsKey(event);
    }

    Set<Integer> writtenBy(SqlModule.Event event) {
        return writtenColumns.getOrDefault(event, Set.of());
    }
}

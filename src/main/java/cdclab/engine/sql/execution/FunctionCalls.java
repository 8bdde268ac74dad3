package cdclab.engine.sql.execution;

import cdclab.engine.core.Value;
import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.query.FunctionRunner;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.runtime.Located;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.sql.runtime.Variables;
import cdclab.engine.storage.catalog.SqlModule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Runs functions for the queries that call them. A call is no statement of the session: its counts stay as they were. */
record FunctionCalls(Language language) implements FunctionRunner {
    @Override
    public <T> Function<Value[], T> prepare(Binder binder, Located<SqlModule> function, Function<Variables, T> result) {
        Routine routine = Routine.of(language, binder, function);
        Context context = binder.context();
        Session session = context.session();
        return arguments -> {
            long rowCount = session.rowCount();
            int lastError = session.lastErrorNumber();
            List<T> returned = new ArrayList<>(1);
            context.asOneStatement(() -> returned.add(routine.call(Arrays.asList(arguments), result)));
            session.setRowCount(rowCount);
            session.setLastErrorNumber(lastError);
            return returned.get(0);
        };
    }
}

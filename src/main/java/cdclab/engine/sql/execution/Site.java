package cdclab.engine.sql.execution;

import cdclab.engine.sql.query.Binder;
import cdclab.engine.sql.runtime.Context;
import cdclab.engine.sql.runtime.ServerState;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.sql.syntax.Statement;

/** Where a command stands, with all that is needed to bind it. */
public record Site(Language language, Binder binder, Statement statement) {
    public Context context() {
        return binder.context();
    }

    public Session session() {
        return binder.context().session();
    }

    public ServerState server() {
        return binder.context().server();
    }

    /** For binding something else, later, in the same place. */
    public Site fresh() {
        return new Site(language, binder.fresh(), statement);
    }
}

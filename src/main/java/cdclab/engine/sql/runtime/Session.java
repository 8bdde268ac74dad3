package cdclab.engine.sql.runtime;

import cdclab.engine.core.Value;
import cdclab.engine.core.Writer;
import cdclab.engine.storage.Storage;
import cdclab.engine.storage.Transaction;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the server remembers about one connection between its batches. */
public final class Session {
    private final int id;
    private final String name;
    private final SessionTransaction transaction;
    private int databaseId = Storage.MASTER_ID;
    private Map<String, String> options = Map.of();
    private int identityInsertTableId;
    private long rowCount;
    private int lastErrorNumber;
    private Value lastIdentity = Value.NULL;
    private @Nullable Variables keptVariables;

    Session(int id, String name) {
        this(id, name, new SessionTransaction());
    }

    private Session(int id, String name, SessionTransaction transaction) {
        this.id = id;
        this.name = name;
        this.transaction = transaction;
    }

    Session copy() {
        Session copy = new Session(id, name, transaction.copy());
        copy.databaseId = databaseId;
        copy.options = options;
        copy.identityInsertTableId = identityInsertTableId;
        copy.rowCount = rowCount;
        copy.lastErrorNumber = lastErrorNumber;
        copy.lastIdentity = lastIdentity;
        copy.keptVariables = keptVariables == null ? null : keptVariables.copy();
        return copy;
    }

    /** {@code @@SPID}. */
    public int id() {
        return id;
    }

    /** The connection's name in the lab, such as A. */
    public String name() {
        return name;
    }

    public Transaction.Actor actor(Writer writer) {
        return new Transaction.Actor(id, "connection " + name, writer);
    }

    public SessionTransaction transaction() {
        return transaction;
    }

    public int databaseId() {
        return databaseId;
    }

    public void use(int newDatabaseId) {
        databaseId = newDatabaseId;
    }

    /** The SET options that differ from their defaults, by upper-case name. */
    public Map<String, String> options() {
        return options;
    }

    public void setOptions(Map<String, String> options) {
        this.options = Map.copyOf(options);
    }

    /** For an option that is off by default. */
    public boolean isOn(String option) {
        return "ON".equals(options.get(option));
    }

    public boolean readsUncommitted() {
        return "READ UNCOMMITTED".equals(options.get("TRANSACTION ISOLATION LEVEL"));
    }

    /** The one table for which IDENTITY_INSERT is on, or zero. */
    public int identityInsertTableId() {
        return identityInsertTableId;
    }

    public void setIdentityInsertTableId(int tableId) {
        identityInsertTableId = tableId;
    }

    /** The variables that the last batch left, or new ones. A script that is run piece by piece keeps them until GO. */
    public Variables variablesForBatch(boolean keepsThem) {
        Variables variables = keptVariables == null ? new Variables() : keptVariables;
        variables.allowRedeclaring();
        keptVariables = keepsThem ? variables : null;
        return variables;
    }

    public void forgetVariables() {
        keptVariables = null;
    }

    boolean keepsTable(int tempdbTableId) {
        return keptVariables != null && keptVariables.holdsTable(tempdbTableId);
    }

    public long rowCount() {
        return rowCount;
    }

    public void setRowCount(long rowCount) {
        this.rowCount = rowCount;
    }

    public int lastErrorNumber() {
        return lastErrorNumber;
    }

    public void setLastErrorNumber(int number) {
        lastErrorNumber = number;
    }

    public Value lastIdentity() {
        return lastIdentity;
    }

    public void setLastIdentity(Value identity) {
        lastIdentity = identity;
    }
}

package cdclab.engine.system.log;

import static cdclab.engine.core.SqlType.BIGINT;
import static cdclab.engine.core.SqlType.INT;
import static cdclab.engine.sql.builtin.Signature.named;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.log.Lsn;
import cdclab.engine.log.TransactionLog;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.sql.runtime.Session;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.Transaction;
import cdclab.engine.storage.TransactionPart;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** The views of open transactions. */
final class TransactionViews {
    private static final String PREFIX = "database_transaction_";
    private static final int READ_WRITE = 1;
    private static final int ACTIVE = 2;
    private static final int NOTHING_LOGGED = 3;
    private static final int HAS_LOGGED = 4;

    private TransactionViews() {}

    /** A transaction in one database; the part is there once it has logged. */
    private record Work(Database database, Transaction transaction, Optional<TransactionPart> logged) {
        long count(ToLongFunction<TransactionPart> counter) {
            return logged.map(counter::applyAsLong).orElse(0L);
        }

        Value lsn(ToLongFunction<TransactionPart> place) {
            return logged.map(place::applyAsLong)
                    .filter(position -> position != TransactionLog.NONE)
                    .map(position -> Value.of(database.log().lsnAt(position).toNumeric()))
                    .orElse(Value.NULL);
        }
    }

    private record Open(Session session, Transaction transaction) {}

    static List<Builtin> all() {
        return List.of(databaseTransactions(), activeTransactions(), sessionTransactions());
    }

    static Builtin currentTransactionId() {
        return named("CURRENT_TRANSACTION_ID")
                .describedAs("The id of the session's transaction.")
                .with(Signature.Trait.VOLATILE)
                .returns(BIGINT, call -> {
                    Transaction open = call.session().transaction().open();
                    return Value.of(open == null ? call.server().storage().nextTransactionId() : open.id());
                });
    }

    private static Builtin databaseTransactions() {
        return named("sys.dm_tran_database_transactions")
                .describedAs("What each open transaction has logged and reserved in each database.")
                .over(
                        TransactionViews::allWork,
                        new Shape<Work>()
                                .number("transaction_id", BIGINT, work -> work.transaction.id())
                                .number("database_id", INT, work -> work.database.id())
                                .column(
                                        PREFIX + "begin_time",
                                        SqlType.DATETIME,
                                        work -> work.logged
                                                .map(part -> Value.moment(part.firstLoggedAt()))
                                                .orElse(Value.NULL))
                                .number(PREFIX + "type", INT, work -> READ_WRITE)
                                .number(
                                        PREFIX + "state",
                                        INT,
                                        work -> work.logged.isPresent() ? HAS_LOGGED : NOTHING_LOGGED)
                                .number(PREFIX + "status", INT, work -> 0)
                                .number(PREFIX + "status2", INT, work -> 0)
                                .number(
                                        PREFIX + "log_record_count",
                                        BIGINT,
                                        work -> work.count(TransactionPart::records))
                                .number(
                                        PREFIX + "replicate_record_count",
                                        INT,
                                        work -> work.count(TransactionPart::trackedRecords))
                                .number(
                                        PREFIX + "log_bytes_used",
                                        BIGINT,
                                        work -> work.count(TransactionPart::logBytes))
                                .number(
                                        PREFIX + "log_bytes_reserved",
                                        BIGINT,
                                        work -> work.count(TransactionPart::reservedBytes))
                                .number(PREFIX + "log_bytes_used_system", INT, work -> 0)
                                .number(PREFIX + "log_bytes_reserved_system", INT, work -> 0)
                                .column(
                                        PREFIX + "begin_lsn",
                                        Lsn.NUMERIC_TYPE,
                                        work -> work.lsn(TransactionPart::beginPosition))
                                .column(
                                        PREFIX + "last_lsn",
                                        Lsn.NUMERIC_TYPE,
                                        work -> work.lsn(TransactionPart::lastPosition))
                                .column(
                                        PREFIX + "most_recent_savepoint_lsn",
                                        Lsn.NUMERIC_TYPE,
                                        work -> work.lsn(TransactionPart::savepointPosition))
                                .constant(PREFIX + "commit_lsn", Lsn.NUMERIC_TYPE, Value.NULL)
                                .constant(PREFIX + "last_rollback_lsn", Lsn.NUMERIC_TYPE, Value.NULL)
                                .constant(PREFIX + "next_undo_lsn", Lsn.NUMERIC_TYPE, Value.NULL));
    }

    private static Builtin activeTransactions() {
        return named("sys.dm_tran_active_transactions")
                .describedAs("The open transactions of the server.")
                .over(
                        TransactionViews::allOpen,
                        new Shape<Open>()
                                .number("transaction_id", BIGINT, open -> open.transaction.id())
                                .text("name", SqlType.nvarchar(32), open -> open.transaction.name())
                                .time("transaction_begin_time", open -> open.transaction.beganAt())
                                .number("transaction_type", INT, open -> READ_WRITE)
                                .constant("transaction_uow", SqlType.UNIQUEIDENTIFIER, Value.NULL)
                                .number("transaction_state", INT, open -> ACTIVE)
                                .number("transaction_status", INT, open -> 0)
                                .number("transaction_status2", INT, open -> 0)
                                .number("dtc_state", INT, open -> 0)
                                .number("dtc_status", INT, open -> 0)
                                .number("dtc_isolation_level", INT, open -> 0)
                                .constant("filestream_transaction_id", SqlType.varbinary(128), Value.NULL));
    }

    private static Builtin sessionTransactions() {
        return named("sys.dm_tran_session_transactions")
                .describedAs("Which session each open transaction belongs to.")
                .over(
                        TransactionViews::allOpen,
                        new Shape<Open>()
                                .number("session_id", INT, open -> open.session.id())
                                .number("transaction_id", BIGINT, open -> open.transaction.id())
                                .column(
                                        "transaction_descriptor",
                                        SqlType.binary(Long.BYTES),
                                        open -> Value.of(ByteBuffer.allocate(Long.BYTES)
                                                .putLong(open.transaction.id())
                                                .array()))
                                .number("enlist_count", INT, open -> 0)
                                .flag("is_user_transaction", open -> true)
                                .flag("is_local", open -> true)
                                .flag("is_enlisted", open -> false)
                                .flag("is_bound", open -> false)
                                .number(
                                        "open_transaction_count",
                                        INT,
                                        open -> open.session.transaction().depth()));
    }

    private static List<Open> allOpen(Call call) {
        return call.server().sessions().stream()
                .flatMap(session -> Stream.ofNullable(session.transaction().open())
                        .map(transaction -> new Open(session, transaction)))
                .toList();
    }

    /** A transaction shows in its session's database, and wherever else it has worked. */
    private static List<Work> allWork(Call call) {
        List<Work> work = new ArrayList<>();
        for (Open open : allOpen(call)) {
            for (Database database : call.server().storage().databases()) {
                Optional<TransactionPart> part = database.transactions().find(open.transaction);
                if (part.isPresent() || database.id() == open.session.databaseId()) {
                    work.add(new Work(database, open.transaction, part.filter(TransactionPart::hasLogged)));
                }
            }
        }
        return work;
    }
}

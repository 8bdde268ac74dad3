package cdclab.engine.system.cdc;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.ScalarFunction;
import cdclab.engine.sql.builtin.Signature;
import cdclab.engine.storage.Database;
import cdclab.engine.storage.security.Identity;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads CDC's metadata for one function call in a query. It keeps its last answer, because many rows ask the same. */
final class MetadataLookup {
    private final int decidingArguments;
    private final Function<Call, Value> lookUp;
    private @Nullable Question last;
    private Value answer = Value.NULL;

    /** Any change to the metadata moves the end of the log. */
    private record Question(Database database, long logEnd, Identity identity, List<Value> arguments) {}

    private MetadataLookup(int decidingArguments, Function<Call, Value> lookUp) {
        this.decidingArguments = decidingArguments;
        this.lookUp = lookUp;
    }

    /** A function that is all lookup. */
    static ScalarFunction of(Signature signature, SqlType type, Function<Call, Value> lookUp) {
        return of(signature, type, signature.parameters().size(), lookUp, (call, found) -> found);
    }

    /** A function that looks up by its first arguments, and works on what it finds unless that is NULL. */
    static ScalarFunction of(
            Signature signature,
            SqlType type,
            int decidingArguments,
            Function<Call, Value> lookUp,
            BiFunction<Call, Value, Value> finish) {
        return new ScalarFunction(signature, (arguments, database) -> {
            MetadataLookup lookup = new MetadataLookup(decidingArguments, lookUp);
            Function<Call, Value> body = call -> {
                Value found = lookup.answer(call);
                return found.isNull() ? found : finish.apply(call, found);
            };
            return signature.returns(type, body).binder().apply(arguments, database);
        });
    }

    private Value answer(Call call) {
        Question question = new Question(
                call.database(),
                call.database().log().end(),
                call.session().identity(),
                call.values().subList(0, decidingArguments));
        if (!question.equals(last)) {
            answer = lookUp.apply(call);
            last = question;
        }
        return answer;
    }
}

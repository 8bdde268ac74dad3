package cdclab.engine.system.cdc;

import static cdclab.engine.core.SqlType.INT;

import cdclab.engine.cdc.Cdc;
import cdclab.engine.cdc.ReplicatedSizeLimit;
import cdclab.engine.core.Collation;
import cdclab.engine.core.SqlError;
import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import cdclab.engine.sql.builtin.Builtin;
import cdclab.engine.sql.builtin.Call;
import cdclab.engine.sql.builtin.Shape;
import cdclab.engine.sql.builtin.Signature;
import java.util.List;
import java.util.Optional;

/** {@code sp_configure}, for the one server option that changes what capture does. */
public final class ServerOptions {
    private static final String NAME = "max text repl size (B)";
    private static final SqlError OUT_OF_RANGE =
            SqlError.ofStatement(15129, "'%s' is not a valid value for configuration option '%s'.");

    private ServerOptions() {}

    public static List<Builtin> all() {
        return List.of(Signature.named("sys.sp_configure")
                .describedAs("Shows or sets 'max text repl size', the limit on a captured large value.")
                .optional("@configname", SqlType.varchar(35))
                .optional("@configvalue", INT)
                .runs(ServerOptions::configure));
    }

    private static void configure(Call call) {
        String asked = call.text("@configname").orElse(NAME);
        // Scripts set this first. It only hides options from a list, so it can change no result here.
        if (Collation.key(asked).startsWith("show advanced")
                && call.find("@configvalue").isPresent()) {
            return;
        }
        // Any part of a name that no other option shares will do.
        if (!Collation.key(NAME).contains(Collation.key(asked))
                || !Collation.key(asked).contains("repl")) {
            throw SqlError.NOT_SUPPORTED.raise("sp_configure '" + asked + "'");
        }
        Cdc cdc = call.server().cdc();
        Optional<Integer> bytes = call.find("@configvalue").map(Value::asInt);
        if (bytes.isEmpty()) {
            call.send(
                    new Shape<ReplicatedSizeLimit>()
                            .constant("name", SqlType.nvarchar(35), Value.of(NAME))
                            .constant("minimum", INT, Value.of(ReplicatedSizeLimit.UNLIMITED))
                            .constant("maximum", INT, Value.of(Integer.MAX_VALUE))
                            .number("config_value", INT, ReplicatedSizeLimit::configuredBytes)
                            .number("run_value", INT, ReplicatedSizeLimit::bytesInUse),
                    List.of(cdc.sizeLimit()));
            return;
        }
        if (bytes.get() < ReplicatedSizeLimit.UNLIMITED) {
            throw OUT_OF_RANGE.raise(bytes.get(), NAME);
        }
        call.context()
                .print("Configuration option '" + NAME + "' changed from "
                        + cdc.sizeLimit().configuredBytes() + " to " + bytes.get()
                        + ". Run the RECONFIGURE statement to install.");
        cdc.setSizeLimit(cdc.sizeLimit().configured(bytes.get()));
    }
}

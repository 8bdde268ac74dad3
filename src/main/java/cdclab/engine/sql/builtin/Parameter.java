package cdclab.engine.sql.builtin;

import cdclab.engine.core.SqlType;
import cdclab.engine.core.Value;
import java.util.Optional;

/** A parameter of a built-in. One without a default is required. */
public record Parameter(String name, SqlType type, Optional<Value> defaultValue, boolean isOutput) {}

package cdclab.engine.sql.syntax;

import java.util.List;

/** A type as written, with its length or its precision and scale. {@code max} is {@link SqlType#MAX}. */
public record TypeName(ObjectName name, List<Integer> arguments) {}

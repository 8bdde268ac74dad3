/** Operators and the general built-in functions, filed by family. */
@NullMarked
package cdclab.engine.sql.function;

import org.jspecify.annotations.NullMarked;

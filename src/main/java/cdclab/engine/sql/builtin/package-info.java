/** How a built-in function, system view or procedure is declared: once, for binding, execution and help. */
@NullMarked
package cdclab.engine.sql.builtin;

import org.jspecify.annotations.NullMarked;

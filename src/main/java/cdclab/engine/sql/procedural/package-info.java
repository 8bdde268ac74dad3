/** Statements that act on a connection: variables, options, transactions, messages and calls. */
@NullMarked
package cdclab.engine.sql.procedural;

import org.jspecify.annotations.NullMarked;

/** Binds expressions and queries: resolves names, checks types, and chooses how to read and join. */
@NullMarked
package cdclab.engine.sql.query;

import org.jspecify.annotations.NullMarked;

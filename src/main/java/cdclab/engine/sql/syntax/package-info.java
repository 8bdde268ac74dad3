/** The immutable syntax tree of T-SQL. It knows no names and no types beyond those of literals. */
@NullMarked
package cdclab.engine.sql.syntax;

import org.jspecify.annotations.NullMarked;

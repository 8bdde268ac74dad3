/** Turns the text of a batch into the syntax tree, or into SQL Server's syntax error. */
@NullMarked
package cdclab.engine.sql.parser;

import org.jspecify.annotations.NullMarked;

/** Statements that define tables, indexes and schemas. */
@NullMarked
package cdclab.engine.sql.ddl;

import org.jspecify.annotations.NullMarked;

/** SELECT, and the statements that change rows, with the constraints that guard them. */
@NullMarked
package cdclab.engine.sql.dml;

import org.jspecify.annotations.NullMarked;

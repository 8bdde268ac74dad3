/** What queries compile to: typed expressions, and operators that push rows through a frame. */
@NullMarked
package cdclab.engine.sql.plan;

import org.jspecify.annotations.NullMarked;

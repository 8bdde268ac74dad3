/** What statements run against: the server's state, sessions, variables, and where their output goes. */
@NullMarked
package cdclab.engine.sql.runtime;

import org.jspecify.annotations.NullMarked;

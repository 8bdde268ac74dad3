/** What reports on the log, transactions and space. */
@NullMarked
package cdclab.engine.system.log;

import org.jspecify.annotations.NullMarked;

/** Scripts: batches of T-SQL and the lab commands between them. */
@NullMarked
package cdclab.lab.script;

import org.jspecify.annotations.NullMarked;

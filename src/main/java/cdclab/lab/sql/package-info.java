/** Writes T-SQL on the user's behalf. Names are always quoted, and values stay values. */
@NullMarked
package cdclab.lab.sql;

import org.jspecify.annotations.NullMarked;

/** Help with typing T-SQL. */
@NullMarked
package cdclab.lab.editing;

import org.jspecify.annotations.NullMarked;

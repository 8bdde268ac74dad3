/** A lab's history as a script for a real SQL Server. */
@NullMarked
package cdclab.lab.export;

import org.jspecify.annotations.NullMarked;

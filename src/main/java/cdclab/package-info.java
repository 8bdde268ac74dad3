/** CDC Lab: watch SQL Server's Change Data Capture work. */
@NullMarked
package cdclab;

import org.jspecify.annotations.NullMarked;

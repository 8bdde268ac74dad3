/** Change Data Capture: capture instances, the log reader, change tables, cleanup and the two jobs. */
@NullMarked
package cdclab.engine.cdc;

import org.jspecify.annotations.NullMarked;

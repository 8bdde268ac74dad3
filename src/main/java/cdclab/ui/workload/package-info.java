/** Starts and stops a stream of inserts, updates and deletes. */
@NullMarked
package cdclab.ui.workload;

import org.jspecify.annotations.NullMarked;

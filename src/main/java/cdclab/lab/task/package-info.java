/** Runs workloads and the consumer on connections of their own while lab time passes. */
@NullMarked
package cdclab.lab.task;

import org.jspecify.annotations.NullMarked;

/** Workloads: a steady stream of made-up inserts, updates and deletes on one table. */
@NullMarked
package cdclab.lab.workload;

import org.jspecify.annotations.NullMarked;

/** The consumer: a warehouse load that keeps a replica of a table up to date from its changes. */
@NullMarked
package cdclab.lab.consumer;

import org.jspecify.annotations.NullMarked;

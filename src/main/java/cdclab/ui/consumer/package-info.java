/** A consumer that keeps a replica of the source table from its changes. */
@NullMarked
package cdclab.ui.consumer;

import org.jspecify.annotations.NullMarked;

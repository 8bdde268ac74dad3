/** Change Tracking: side tables that a user's own transaction writes, and the versions that commits give them. */
@NullMarked
package cdclab.engine.cdc.tracking;

import org.jspecify.annotations.NullMarked;

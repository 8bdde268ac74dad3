/** The functions and views of Change Tracking. */
@NullMarked
package cdclab.engine.system.tracking;

import org.jspecify.annotations.NullMarked;

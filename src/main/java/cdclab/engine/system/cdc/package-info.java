/** The procedures and functions of Change Data Capture. */
@NullMarked
package cdclab.engine.system.cdc;

import org.jspecify.annotations.NullMarked;

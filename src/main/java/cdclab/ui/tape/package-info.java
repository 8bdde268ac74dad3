/** The tape: the log magnified around the capture pointer. */
@NullMarked
package cdclab.ui.tape;

import org.jspecify.annotations.NullMarked;

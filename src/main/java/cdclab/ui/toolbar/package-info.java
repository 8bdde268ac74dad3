/** Capture by hand, the switches for the job and SQL Agent, and the lab clock. */
@NullMarked
package cdclab.ui.toolbar;

import org.jspecify.annotations.NullMarked;

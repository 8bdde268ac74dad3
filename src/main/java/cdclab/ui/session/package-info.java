/** Runs the lab off the window's thread, and holds what all the panels look at. */
@NullMarked
package cdclab.ui.session;

import org.jspecify.annotations.NullMarked;

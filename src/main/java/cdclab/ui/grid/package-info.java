/** A grid that reads its cells on demand, so that a million rows cost no more than ten. */
@NullMarked
package cdclab.ui.grid;

import org.jspecify.annotations.NullMarked;

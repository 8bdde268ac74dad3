/** Rewind: every command as a point to go back to, and the futures that branch from them. */
@NullMarked
package cdclab.lab.timeline;

import org.jspecify.annotations.NullMarked;

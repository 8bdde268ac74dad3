/** The window. Each panel has a package of its own, and all of them draw snapshots of the lab. */
@NullMarked
package cdclab.ui;

import org.jspecify.annotations.NullMarked;

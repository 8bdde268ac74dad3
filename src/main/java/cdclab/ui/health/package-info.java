/** A checklist of what makes CDC costly or fragile, held against the live lab. */
@NullMarked
package cdclab.ui.health;

import org.jspecify.annotations.NullMarked;

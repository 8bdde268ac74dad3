/** The before and after images of each change, and its update mask. */
@NullMarked
package cdclab.ui.images;

import org.jspecify.annotations.NullMarked;

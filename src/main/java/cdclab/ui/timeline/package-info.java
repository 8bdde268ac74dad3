/** The bar along the bottom: rewind, and capture playing by itself. */
@NullMarked
package cdclab.ui.timeline;

import org.jspecify.annotations.NullMarked;

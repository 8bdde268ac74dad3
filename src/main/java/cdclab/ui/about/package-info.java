/** The About box, and the app's icon. */
@NullMarked
package cdclab.ui.about;

import org.jspecify.annotations.NullMarked;

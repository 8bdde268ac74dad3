/** All that has been done in the lab, as the script that would do it again. */
@NullMarked
package cdclab.ui.history;

import org.jspecify.annotations.NullMarked;

/** New, Open, Save and Export, and the keeping of unsaved work. */
@NullMarked
package cdclab.ui.files;

import org.jspecify.annotations.NullMarked;

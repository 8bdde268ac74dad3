/** What the panels share: the theme, loading FXML, and work done off the window's thread. */
@NullMarked
package cdclab.ui.common;

import org.jspecify.annotations.NullMarked;

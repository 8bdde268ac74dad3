/** The T-SQL editors, one for each connection. */
@NullMarked
package cdclab.ui.editor;

import org.jspecify.annotations.NullMarked;

/** Labs as files: their format, safe saving, recovery after a crash, and export for a real server. */
@NullMarked
package cdclab.lab.saved;

import org.jspecify.annotations.NullMarked;

/** The terminal commands. */
@NullMarked
package cdclab.cli;

import org.jspecify.annotations.NullMarked;

/** Checks expectations against what the lab really does. */
@NullMarked
package cdclab.lesson;

import org.jspecify.annotations.NullMarked;

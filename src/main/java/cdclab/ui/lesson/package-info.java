/** The course: the list of lessons, a step, and pointing at the window. */
@NullMarked
package cdclab.ui.lesson;

import org.jspecify.annotations.NullMarked;

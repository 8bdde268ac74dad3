/** What a lab's state means to someone who watches it: ready to draw, and free of any toolkit. */
@NullMarked
package cdclab.lab.view;

import org.jspecify.annotations.NullMarked;
